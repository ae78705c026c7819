#pragma once

#include "task/task.h"

namespace hone {

// Reads the text of a task.toml; `shown_path` is for its errors. The task has no files yet.
Task parse_task_toml(std::string_view text, const std::string& shown_path);

}  // namespace hone
