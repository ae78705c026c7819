#pragma once

// Where a command's time goes, for --timings.

#include <string>

#include "util/clock.h"

namespace hone {

// Until this is called, stages cost nothing.
void start_recording_stages();

// Counts its own lifetime under `name`. A stage within another counts as part of the outer one.
class Stage {
 public:
  explicit Stage(const char* name);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage();

 private:
  const char* name_;
  Stopwatch watch_;
};

// What this process holds now. Tensors are shared memory, which this leaves out.
size_t private_megabytes();

// A line for each stage, the total, and the most memory that was not tensors. Empty if nothing was
// recorded.
std::string describe_stages();

}  // namespace hone
