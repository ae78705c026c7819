#pragma once

#include "search/settings.h"
#include "task/task.h"
#include "util/files.h"

namespace hone {

// Of the tasks under `folder` that have a best kernel for this target, the one whose description
// is most like this task's. Never the task itself, under whatever name or path.
std::optional<Example> find_example(const Task& task, const fs::path& folder);

}  // namespace hone
