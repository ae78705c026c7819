#pragma once

// What the library that is injected into a program (src/worker/inject) found.

#include <map>

#include "protocol/messages.h"
#include "util/files.h"

namespace hone {

// All of one size, from the device to the host.
struct Copies {
  size_t count = 0;
  std::vector<std::string> last;  // the bytes of the last few, the latest first
};

struct GpuRecord {
  double span_us = 0;              // from the first operation's start to the last one's end
  std::vector<KernelRun> kernels;  // the longest first; one without a name is memsets and copies
  std::map<size_t, Copies> copies;

  int64_t launches() const;
  double busy_us() const;
};

// The variables that make a program's processes write their records into `folder`.
std::vector<std::string> injection_environment(const fs::path& cupti, const fs::path& folder);
fs::path injected_library();

Result<GpuRecord> read_gpu_record(const fs::path& folder);

}  // namespace hone
