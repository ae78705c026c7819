#pragma once

// What the commands share that work on many tasks.

#include "task/task.h"
#include "util/files.h"

namespace hone {

// The tasks under `paths`, each once. Of a filter, such as "layers/*,*norm", one pattern must match
// a task's folder name, or that after its suite's. Throws if nothing is left.
std::vector<fs::path> select_tasks(const std::vector<std::string>& paths,
                                   const std::string& filter);

bool holds_suite_of_runs(const fs::path& folder);
// In the order of their names.
std::vector<fs::path> runs_in(const fs::path& suite_folder);

// Every task has the empty one.
bool has_precision(const Task& task, const std::string& precision);

}  // namespace hone
