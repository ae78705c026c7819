#pragma once

#include "judge/machine.h"
#include "util/json.h"
#include "util/progress.h"

namespace hone {

// Judges and times a task's kernels in each precision. Returns its object for `hone bench --json`.
OrderedJson bench_task(const Task& task, Machine& machine, uint64_t seed, Progress& progress);

// The same for a task that could not be read or run, with no verdict.
OrderedJson not_run(const Task& task, const std::string& reason);

}  // namespace hone
