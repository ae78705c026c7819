#pragma once

#include <vector>

#include "task/task.h"

namespace hone {

// Small cases from the task's domain that no prompt shows: its corners, primes, a tile plus or
// minus one, and the aligned sizes that take a kernel's fast path. Each has a kind of inputs.
std::vector<Case> secret_cases(const Task& task, uint64_t seed);

}  // namespace hone
