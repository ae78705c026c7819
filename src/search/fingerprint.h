#pragma once

#include <string>

namespace hone {

// Equal for sources that differ only in indentation, blank lines and plain `//` comments.
std::string fingerprint(const std::string& source);

}  // namespace hone
