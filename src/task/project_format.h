#pragma once

#include "task/task.h"
#include "util/files.h"

namespace hone {

class TomlField;

constexpr const char* kContextFile = "context.md";

// Reads a task.toml of the kind "project".
Task parse_project_toml(const TomlField& root);
std::string project_toml(const Task& task);

// Makes the root absolute, and adds the task's files. The regions as they stand there are its
// start.
void complete_project(Task& task, const fs::path& root);

// The texts of the regions in the user's files.
std::vector<std::string> read_regions(const Project& project);

}  // namespace hone
