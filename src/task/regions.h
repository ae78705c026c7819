#pragma once

// A project's candidate is one text, as a kernel is: its regions in order, each below a heading. So
// knobs, edits, the store and the prompts need no other form.

#include "task/project.h"
#include "util/error.h"

namespace hone {

// "FILE:FIRST-LAST" or "FILE:LINE".
Result<Region> parse_region(std::string_view text);
std::string to_text(const Region& region);

// `texts` has one entry for each region.
std::string join_regions(const std::vector<Region>& regions, const std::vector<std::string>& texts);
// What stands above the first heading opens the first region.
Result<std::vector<std::string>> split_regions(const std::vector<Region>& regions,
                                               std::string_view source);
bool has_region_heading(std::string_view source);

// The region's lines of `file`, without carriage returns. Empty if the file is shorter.
std::optional<std::string> lines_of(std::string_view file, const Region& region);
// `file`, which `name` names, with new texts for its regions. It keeps its kind of line end.
std::string with_regions(std::string_view file, const std::string& name,
                         const std::vector<Region>& regions, const std::vector<std::string>& texts);

}  // namespace hone
