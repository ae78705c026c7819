#pragma once

// The commands that start an executor in each kind of place.

#include "executor/placement.h"
#include "task/task.h"

namespace hone {

struct Launcher {
  std::string place;  // for messages
  std::vector<std::string> words;
  std::vector<std::string> environment;
  // Above 1, it reaches a host whose further GPUs get a worker each, up to this many in all.
  size_t most_gpus = 1;
  bool may_wait_in_queue = true;
};

// One for each job, and one for each host.
std::vector<Launcher> launchers_for(const Placement& placement, Target target);

}  // namespace hone
