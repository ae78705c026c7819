#pragma once

#include "init/draft.h"
#include "project/execution.h"
#include "util/progress.h"

namespace hone {

// What the user named of what may change. With neither, it is the marked blocks or the hottest
// kernel.
struct RegionChoice {
  std::vector<std::string> functions;
  std::vector<std::string> regions;
};

// CUDA if a source or the build speaks of it.
Target guess_target(const Project& project);

struct Survey {
  Trace trace;  // of the first input
  std::string build_log;
};

// Builds and runs the program once. Its task has no regions yet.
Survey survey_project(const Task& task, Machine& machine, Progress& progress);

// Gives the task its regions, its description and its files.
void choose_regions(Task& task, const Survey& survey, const RegionChoice& choice);

// With the root named from `folder`, so that the two can move together.
Draft project_draft(Task task, const fs::path& folder);

}  // namespace hone
