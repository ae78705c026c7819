#include "task/source_file.h"

#include <array>
#include <set>

#include "task/bundled.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::array kHeaderExtensions = {".h", ".hpp", ".cuh"};

// The header that this line includes from the user's files, if it does.
std::optional<fs::path> local_header(std::string_view line, const fs::path& folder) {
  const std::string_view name = included_name(line);
  if (!name.starts_with('"')) return std::nullopt;
  const fs::path relative(name.substr(1, name.size() - 2));
  std::error_code ignored;
  if (relative.is_absolute() || !is_one_of(relative.extension(), kHeaderExtensions) ||
      !fs::is_regular_file(folder / relative, ignored)) {
    return std::nullopt;
  }
  return fs::canonical(folder / relative);
}

void append_file(const fs::path& path, std::set<fs::path>& seen, std::string& source) {
  const bool is_header = !seen.empty();
  const std::string text = read_text_or_throw(path);
  for (const std::string_view line : split_lines(text)) {
    if (const auto header = local_header(line, path.parent_path())) {
      if (seen.insert(*header).second) append_file(*header, seen, source);
    } else if (!is_header || trim(line) != "#pragma once") {
      source.append(line).push_back('\n');
    }
  }
}

}  // namespace

std::string_view included_name(std::string_view line) {
  for (const std::string_view word : {"#", "include"}) {
    line = trim(line);
    if (!line.starts_with(word)) return {};
    line.remove_prefix(word.size());
  }
  line = trim(line);
  if (!line.starts_with('"') && !line.starts_with('<')) return {};
  const size_t end = line.find(line[0] == '"' ? '"' : '>', 1);
  return end == std::string_view::npos ? std::string_view() : line.substr(0, end + 1);
}

std::string read_source(const fs::path& path) {
  std::set<fs::path> seen;
  std::string source;
  append_file(local_or_bundled(path), seen, source);
  return source;
}

std::vector<std::string> read_sources(const std::vector<std::string>& paths) {
  std::vector<std::string> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back(read_source(path));
  return sources;
}

}  // namespace hone
