#pragma once

#include "executor/placement.h"

namespace hone::test {

// The real protocol in a real process, with a device that only sleeps. Each kernel passes, with its
// source as the reason and its GPU as the resources. Two sources are commands:
//
//   "signal N FILE"  sends this process the signal, unless FILE exists, which it creates
//   "refuse"         throws a UsageError
//
// $SIMULATED_SECONDS is the time for a kernel, and $SIMULATED_CARD the card's name. The GPUs are
// those from 0 to 7.
[[noreturn]] void run_simulated_executor();

// `variables` are assignments for the shell.
Placement simulated(size_t workers, const std::string& variables = "");

}  // namespace hone::test
