#pragma once

#include <vector>

#include "task/task.h"

namespace hone {

// Small cases from the task's domain that no prompt shows: its corners, primes, a tile plus or
// minus one, and the aligned sizes that take a kernel's fast path. Each has a kind of inputs.
std::vector<Case> secret_cases(const Task& task, uint64_t seed);

// Up to about `most` smaller cases still, which take one scalar at a time through the values that
// chance would miss: each small size, powers of two and their neighbours, and a float's corners.
std::vector<Case> swept_cases(const Task& task, const std::vector<Case>& secret, size_t most,
                              uint64_t seed);

// Cases as large as the timed ones, where a kernel may take a path that no secret case does: their
// ragged neighbours, the top of the domain, and their own shapes with other kinds of input. The
// most telling come first.
std::vector<Case> near_timed_cases(const Task& task, const std::vector<Case>& secret,
                                   uint64_t seed);

}  // namespace hone
