#pragma once

#include "judge/machine.h"
#include "util/json.h"
#include "util/progress.h"

namespace hone {

// Fills the cache with what `bench_task` compiles for a task of one kernel, and waits for that.
void compile_ahead(const Task& task, Machine& machine);

// Judges and times a task's kernels in each precision. Returns its object for `hone bench --json`.
OrderedJson bench_task(const Task& task, Machine& machine, uint64_t seed, Progress& progress);

// The same for a task that could not be read or run, with no verdict.
OrderedJson not_run(const Task& task, const std::string& reason);

}  // namespace hone
