#pragma once

// What a task needs beyond its texts: the user's data files, or their project. A run keeps copies,
// so that it can move.

#include "task/task.h"
#include "util/files.h"

namespace hone {

constexpr const char* kProjectCopy = "project";

void keep_files_in_run(const Task& task, const fs::path& run_folder);
void use_files_of_run(Task& task, const fs::path& run_folder);

}  // namespace hone
