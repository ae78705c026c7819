#pragma once

#include "protocol/messages.h"

namespace hone {

// How many of a launch's blocks one multiprocessor can hold.
struct Occupancy {
  int blocks = 1;
  double share = 0;        // of its threads
  const char* limit = "";  // "registers", "shared memory" or "the block size"
};

Occupancy occupancy_of(const KernelRun& run, const DeviceFacts& device);

}  // namespace hone
