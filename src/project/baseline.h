#pragma once

// All that hone learns from the user's own program before it judges a candidate.

#include "project/builds.h"
#include "project/expectation.h"
#include "util/progress.h"

namespace hone {

// On one input.
struct Baseline {
  Expectation expectation;
  Trace trace;  // of its files and copies, only the names are left
};

struct Study {
  std::vector<Pattern> masks;
  std::vector<Baseline> baselines;      // one for each of the project's runs
  std::vector<std::string> weaknesses;  // emptied kernels that pass
  std::vector<std::string> emptied;     // those that are rejected
  std::vector<std::string> notes;
};

constexpr const char* kCureForWeakProject =
    "Have the program print or write what that code computes, from a fixed seed, or give a check "
    "or an expected line that depends on it.";

constexpr Injection injection_for(Target target) {
  return target == Target::cuda ? Injection::on : Injection::off;
}

// Throws a UsageError if the run fails, or launches no kernel where it should.
Trace run_original(const Task& task, size_t run, const Builds& builds, Executor& executor,
                   Machine& machine);

// `builds` has built nothing but the original.
Study study_original(const Task& task, Builds& builds, Executor& executor, Machine& machine,
                     Progress& progress);

// How long a candidate may take.
double patience_seconds(const Baseline& baseline);

}  // namespace hone
