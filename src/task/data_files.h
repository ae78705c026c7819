#pragma once

// The user's own arrays, which a timed case names by their .npy files.

#include "task/task.h"
#include "util/files.h"

namespace hone {

// Makes the paths absolute, and throws a UsageError unless each file fits its argument.
void find_data_files(Task& task, const fs::path& task_folder);

// A run keeps copies, so that it can move.
void copy_data_files(const Task& task, const fs::path& run_folder);
void use_copied_data_files(Task& task, const fs::path& run_folder);

}  // namespace hone
