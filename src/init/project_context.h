#pragma once

#include "init/project_sources.h"
#include "protocol/messages.h"

namespace hone {

// What a prompt shows beside the regions, as Markdown: how they are compiled and launched, the
// types, macros and constants that they use, and the code around them and that calls them.
std::string describe_context(const Sources& sources, const std::vector<Region>& regions,
                             std::string_view build_log, const std::vector<KernelRun>& kernels);

}  // namespace hone
