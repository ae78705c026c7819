#include "search/evolve_blocks.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kStart = "EVOLVE-BLOCK-START";
constexpr std::string_view kEnd = "EVOLVE-BLOCK-END";

// A comment that only speaks of a marker is none.
bool is_marker(std::string_view line, std::string_view marker) {
  const size_t at = line.find(marker);
  return at != std::string_view::npos && line.find_first_not_of(" \t/*#") == at;
}

// Frozen parts, which hold the markers, alternate with blocks.
Result<std::vector<std::string>> parts_of(const std::string& source) {
  std::vector<std::string> parts(1);
  size_t number = 0;
  for (const std::string_view line : split_lines(source)) {
    ++number;
    const bool inside = parts.size() % 2 == 0;
    if (is_marker(line, inside ? kStart : kEnd)) {
      return fail(fmt::format("line {}: {} where {} is due", number, inside ? kStart : kEnd,
                              inside ? kEnd : kStart));
    }
    if (is_marker(line, kEnd)) parts.emplace_back();
    parts.back().append(line).push_back('\n');
    if (is_marker(line, kStart)) parts.emplace_back();
  }
  if (parts.size() % 2 == 0) return fail(fmt::format("the last {} has no {}", kStart, kEnd));
  return parts;
}

std::vector<std::string> lines_that_count(const std::string& part, bool opens_the_file) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(part)) {
    const bool opening_comment = opens_the_file && lines.empty() && trim(line).starts_with("//") &&
                                 !contains(line, "// flags:");
    if (!trim(line).empty() && !opening_comment) lines.push_back(join(split_words(line), " "));
  }
  return lines;
}

}  // namespace

Result<void> check_markers(const std::string& source) {
  return parts_of(source).map([](const auto& /*parts*/) {});
}

bool has_evolve_blocks(const std::optional<Candidate>& start) {
  if (!start || start->origin != Origin::start) return false;
  const auto parts = parts_of(start->source);
  return parts && parts->size() > 1;
}

Result<std::string> keep_to_blocks(const std::string& base, const std::string& proposed) {
  auto kept = parts_of(base);
  const auto given = parts_of(proposed);
  if (!kept) return fail(kept.error());
  if (!given || given->size() != kept->size())
    return fail("it added, moved or dropped EVOLVE-BLOCK markers");
  for (size_t i = 0; i < kept->size(); ++i) {
    if (i % 2 == 1) {
      (*kept)[i] = (*given)[i];
      continue;
    }
    const auto before = lines_that_count((*kept)[i], i == 0);
    const auto after = lines_that_count((*given)[i], i == 0);
    const auto [was, is] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    if (was == before.end() && is == after.end()) continue;
    return fail(fmt::format("it changed text outside the EVOLVE-BLOCK markers, at `{}`",
                            shorten(is != after.end() ? *is : *was, 80)));
  }
  return join(*kept, "");
}

std::string with_first_line(const std::string& source, const std::string& line) {
  auto parts = parts_of(source);
  if (!parts || parts->size() == 1) return line + "\n" + source;
  (*parts)[1].insert(0, line + "\n");
  return join(*parts, "");
}

}  // namespace hone
