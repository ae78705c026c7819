#pragma once

#include "judge/ceilings.h"
#include "judge/judge.h"
#include "profile/counters.h"

namespace hone {

// All that is measured about one kernel file at one timed case.
struct Observation {
  Target target = Target::cuda;
  ElementType precision = ElementType::f32;
  DeviceFacts device = {};
  double us = 0;
  double compulsory_bytes = 0;
  std::optional<Floor> floor = {};
  std::string resources = {};                // the compiler's report
  std::vector<ProfiledKernel> kernels = {};  // the longest first; none on the CPU
  double span_us = 0;                        // of the one call that `kernels` are from, if known
  std::string why_no_counters = {};
  std::string profiler_log = {};
};

// `verdict` is the source's own, and a pass. `index` counts its measurements.
Observation observe(Judge& judge, const std::string& source, const Verdict& verdict, size_t index,
                    Progress& progress);

// Starts ncu so that it writes what add_counters reads, for this many launches.
std::vector<std::string> profiler_words(const fs::path& program, int launches);

// Adds what ncu wrote. ncu runs each kernel alone and cold, so where the judge's own timer saw the
// launches, its times stay.
void add_counters(Observation& observation, std::string log);

}  // namespace hone
