#pragma once

#include "search/settings.h"
#include "task/task.h"
#include "util/progress.h"

namespace hone {

// What the user asked for on one command line.
struct Choices {
  std::string config;
  RunSettings flags;
  // Which of `flags` were given, as JSON pointers into the stored settings.
  std::vector<std::string> given;
  std::vector<std::string> roles;  // ROLE=MODEL
  std::vector<std::string> mix;    // WEIGHT=MODEL
  std::string prompts;
  std::string examples;

  bool empty() const { return config.empty() && given.empty() && roles.empty() && mix.empty(); }
};

// `base`, then the file, then the flags. The result is checked. Without a task, as on a resume,
// the example stays as it is.
RunSettings settle(RunSettings base, const Choices& choices, const Task* task, Progress& progress);

}  // namespace hone
