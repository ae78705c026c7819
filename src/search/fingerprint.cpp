#include "search/fingerprint.h"

#include "util/hash.h"
#include "util/text.h"

namespace hone {

std::string fingerprint(const std::string& source) {
  // In a raw string, nothing is what it seems.
  if (contains(source, "R\"")) return hash_of({source});
  std::vector<std::string> lines;
  bool continued = false;
  for (std::string_view line : split_lines(source)) {
    const size_t slashes = line.find("//");
    const std::string_view comment =
        slashes == std::string_view::npos ? "" : line.substr(slashes + 2);
    const bool matters = trim(comment).starts_with("tune") || trim(comment).starts_with("flags:") ||
                         trim(comment).starts_with("==== region") || contains(comment, "*/") ||
                         line.ends_with('\\') || contains(line.substr(0, slashes), "\"");
    const bool continues = line.ends_with('\\');
    line = trim(matters ? line : line.substr(0, slashes));
    if (!line.empty() || continued) lines.emplace_back(line);
    continued = continues;
  }
  return hash_of(lines);
}

}  // namespace hone
