#pragma once

#include "search/run.h"

namespace hone {

// Tunes every kernel that is within reach of the best and has not been tuned on this device. A
// setting that wins becomes a candidate, and must pass the full judge in a fresh worker.
void tune_promising(Run& run);

}  // namespace hone
