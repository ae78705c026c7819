#pragma once

#include "task/task.h"
#include "util/files.h"

namespace hone {

// `path` is a task's folder or its task.toml, or the name of a bundled task.
Task load_task(const fs::path& path);
// Rebuilds a task from the files that load_task gave it.
Task task_from_files(TaskFiles files);

// `path` itself if it is a task, else the tasks under it, sorted. Each starts with `path`, also
// where that names a bundled suite.
std::vector<fs::path> find_tasks(const fs::path& path);

// Keeps one of the task's precisions. An empty name keeps all.
void restrict_precision(Task& task, const std::string& name);

}  // namespace hone
