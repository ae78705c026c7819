#pragma once

#include "executor/messages.h"
#include "executor/placement.h"

namespace hone {

// Starts the workers, and waits for the first. They end with it.
std::unique_ptr<Evaluator> make_remote_evaluator(const Task& task, const Placement& placement,
                                                 const Terms& terms, Progress& progress);

}  // namespace hone
