#pragma once

#include "init/facilities.h"
#include "util/progress.h"

namespace hone {

// Builds a new task, runs its reference, the test of the test and its start, as far as this machine
// can. Returns a sentence for what it did and for what it could not. Throws a UsageError, with the
// cure, if a search should not be run on the task.
std::vector<std::string> try_task(const Task& task, Facilities& facilities, Progress& progress);

}  // namespace hone
