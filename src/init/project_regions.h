#pragma once

// Which lines of a project a candidate may change.

#include "init/project_sources.h"

namespace hone {

// What stands between EVOLVE-BLOCK-START and EVOLVE-BLOCK-END lines.
std::vector<Region> marked_regions(const Sources& sources);

// From --region, whose files are named from the project's folder or from the current one.
std::vector<Region> given_regions(const Project& project, const std::vector<std::string>& texts);

// Each function with its prototypes and all that it calls, and for a kernel its launches.
std::vector<Region> regions_around(const Sources& sources, const std::vector<std::string>& names);

}  // namespace hone
