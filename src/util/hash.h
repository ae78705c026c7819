#pragma once

#include <string>
#include <vector>

namespace hone {

// 32 hex digits. Moving a boundary between the parts changes the result.
std::string hash_of(const std::vector<std::string>& parts);

}  // namespace hone
