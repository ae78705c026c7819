#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hone {

// The files under prompts/ and runtime/, by their path in the source tree. The build defines it.
const std::map<std::string, std::string_view>& embedded_files();

inline std::string embedded_file(const std::string& path) {
  return std::string(embedded_files().at(path));
}

}  // namespace hone
