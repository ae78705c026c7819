#pragma once

// The Model Context Protocol over standard input and output, both with the handshake of the
// revisions up to 2025-11-25 and without it, as since 2026-07-28.

#include <string>

namespace hone {

// Returns when the input ends, and takes its jobs with it.
void serve_mcp(const std::string& version, const std::string& config);

}  // namespace hone
