#pragma once

// A program may launch a kernel 10,000 times, so the profiler and the sanitizers see only the first
// few launches of the regions' kernels.

#include "judge/coverage.h"
#include "profile/observe.h"
#include "project/project_judge.h"

namespace hone {

// `source` has passed, with this time on this run.
Observation observe_program(ProjectJudge& judge, const std::string& source, size_t run, double us);

// `record` and `built` are of `source`. What a tool also finds in the start's tree rejects nothing.
Outcome<Coverage> sanitize_program(ProjectJudge& judge, const std::string& source,
                                   const GpuRecord& record, const fs::path& built,
                                   const fs::path& start, Progress& progress);

}  // namespace hone
