#pragma once

// A kernel can be right by luck: it reads past an end, or races, and no answer shows it. Sanitizers
// see that. They are slow, so only a finalist meets them.

#include "judge/coverage.h"

namespace hone {

// compute-sanitizer's four tools on CUDA, and g++'s two on the CPU. One that cannot run is listed
// as not checked.
Outcome<Coverage> sanitize(Judge& judge, const std::string& source, Progress& progress);

// Says what they would have looked for, and why they did not.
Coverage unsanitized(Target target, const std::string& why);

}  // namespace hone
