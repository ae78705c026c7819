#pragma once

#include <string>
#include <vector>

#include "util/files.h"

namespace hone {

// Reads a source file with the user's own headers (`#include "tile.cuh"`) put in place, once each.
// From here on a kernel is one text: it is what gets cached, stored, prompted and exported.
// `path` may name a bundled task's file, as "science/matmul/best.cu" does.
std::string read_source(const fs::path& path);
std::vector<std::string> read_sources(const std::vector<std::string>& paths);

// The name in an `#include` line, with its quotes or brackets; empty for any other line.
std::string_view included_name(std::string_view line);

}  // namespace hone
