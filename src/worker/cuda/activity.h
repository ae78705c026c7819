#pragma once

// What the GPU did, from CUPTI's activity records. The worker takes them just before and just after
// a call, so all work in between counts, on whatever stream, with no matching by name or id.

#include <map>

#include "protocol/messages.h"

namespace hone::worker {

struct Activity {
  size_t kernels = 0;
  uint64_t first_start_ns = UINT64_MAX;
  uint64_t last_end_ns = 0;
  // By mangled name, each with the time of its longest launch.
  std::map<std::string, std::pair<KernelRun, double>> by_name;

  bool empty() const { return last_end_ns == 0; }
  double span_us() const { return static_cast<double>(last_end_ns - first_start_ns) / 1000; }
};

// False if CUPTI is missing or refuses, as it does under a profiler. Call before creating a
// context.
bool start_recording_activity(const std::string& cupti_library);

// Kernels, memsets and copies since the last call. Synchronise first.
Activity take_activity();

}  // namespace hone::worker
