#include "task/regions.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kHeading = "// ==== region ";

std::string heading(const std::vector<Region>& regions, size_t index) {
  return fmt::format("{}{}: {} ====\n", kHeading, index + 1, to_text(regions[index]));
}

// Where a line starts, counting from 1; the file's size for one past its end.
size_t offset_of(std::string_view file, size_t line) {
  size_t at = 0;
  for (size_t passed = 1; passed < line && at < file.size(); ++passed)
    at = std::min(file.find('\n', at), file.size() - 1) + 1;
  return at;
}

// Models set headings apart with empty lines, which a patch should not show.
std::string without_empty_ends(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string_view::npos) return "";
  const size_t begin = text.rfind('\n', first) + 1;
  return std::string(
      text.substr(begin, text.find('\n', text.find_last_not_of(" \t\n")) + 1 - begin));
}

}  // namespace

Result<Region> parse_region(std::string_view text) {
  const size_t colon = text.rfind(':');
  const auto ends = split(text.substr(colon + 1), '-');
  const int64_t first = ends.empty() ? 0 : parse_integer(ends.front()).value_or(0);
  const int64_t last = ends.empty() ? 0 : parse_integer(ends.back()).value_or(0);
  if (colon == std::string_view::npos || colon == 0 || ends.size() > 2 || first < 1 ||
      last < first) {
    return fail(fmt::format("`{}` is no region: write FILE:FIRST-LAST, as in solver.cu:12-48",
                            shorten(text, 200)));
  }
  return Region{std::string(text.substr(0, colon)), static_cast<size_t>(first),
                static_cast<size_t>(last)};
}

std::string to_text(const Region& region) {
  return fmt::format("{}:{}-{}", region.file, region.first_line, region.last_line);
}

std::string join_regions(const std::vector<Region>& regions,
                         const std::vector<std::string>& texts) {
  std::string source;
  for (size_t i = 0; i < regions.size(); ++i)
    source += (i > 0 ? "\n" : "") + heading(regions, i) + texts.at(i);
  return source;
}

Result<std::vector<std::string>> split_regions(const std::vector<Region>& regions,
                                               std::string_view source) {
  std::vector<std::string> texts(regions.size());
  size_t headings = 0;
  for (const std::string_view line : split_lines(source)) {
    if (!trim(line).starts_with(kHeading)) {
      texts.at(std::max<size_t>(headings, 1) - 1).append(line).push_back('\n');
      continue;
    }
    if (headings == regions.size())
      return fail(fmt::format("there are only {} regions, and no other may be added", headings));
    if (!trim(line).starts_with(fmt::format("{}{}:", kHeading, headings + 1))) break;
    ++headings;
  }
  if (headings < regions.size()) {
    return fail(
        "every region must stand below its own heading, in order, and this one is missing "
        "or out of place: " +
        std::string(trim(heading(regions, headings))));
  }
  for (std::string& text : texts) text = without_empty_ends(text);
  return texts;
}

bool has_region_heading(std::string_view source) {
  return contains(source, std::string(kHeading) + "1:");
}

std::optional<std::string> lines_of(std::string_view file, const Region& region) {
  if (offset_of(file, region.last_line) == file.size()) return std::nullopt;
  const size_t begin = offset_of(file, region.first_line);
  const std::string text =
      normalize_newlines(file.substr(begin, offset_of(file, region.last_line + 1) - begin));
  return without_empty_ends(text.ends_with('\n') ? text : text + "\n");
}

std::string with_regions(std::string_view file, const std::string& name,
                         const std::vector<Region>& regions,
                         const std::vector<std::string>& texts) {
  std::vector<size_t> order;
  for (size_t i = 0; i < regions.size(); ++i) {
    if (regions[i].file == name && lines_of(file, regions[i]) != texts.at(i)) order.push_back(i);
  }
  std::sort(order.begin(), order.end(), [&](size_t left, size_t right) {
    return regions[left].first_line < regions[right].first_line;
  });
  std::string result;
  size_t done = 0;
  for (const size_t i : order) {
    result.append(file.substr(done, offset_of(file, regions[i].first_line) - done));
    result.append(contains(file, "\r\n") ? replace_all(texts[i], "\n", "\r\n") : texts[i]);
    done = offset_of(file, regions[i].last_line + 1);
  }
  return result.append(file.substr(done));
}

}  // namespace hone
