#pragma once

#include "init/project_sources.h"

namespace hone {

// Where `kernel` is launched, and where the launch's sizes are set. A short function is taken
// whole. Of a long one come the launch, a short loop around it, and the declarations of its sizes.
std::vector<Region> launch_regions(const Sources& sources, const std::string& kernel);

}  // namespace hone
