#include "init/project_regions.h"

#include <fmt/format.h>

#include "init/project_launches.h"
#include "task/regions.h"
#include "util/files.h"
#include "util/text.h"

namespace hone {
namespace {

using Kind = Declaration::Kind;

bool is_comment(std::string_view line) {
  return trim(line).starts_with("//") ||
         (trim(line).starts_with("/*") && trim(line).ends_with("*/"));
}

// The first region's file stays first. Regions with only comments between them become one, and a
// comment right above one is a part of it, since it would go out of date.
std::vector<Region> tidied(const Sources& sources, std::vector<Region> regions) {
  const std::string first = regions.at(0).file;
  std::sort(regions.begin(), regions.end(), [&](const Region& left, const Region& right) {
    return std::tuple(left.file != first, left.file, left.first_line) <
           std::tuple(right.file != first, right.file, right.first_line);
  });
  std::vector<Region> joined;
  for (Region region : regions) {
    const auto file =
        std::find_if(sources.files().begin(), sources.files().end(),
                     [&](const Sources::File& known) { return known.name == region.file; });
    const auto lines = split_lines(file->text);
    while (region.first_line > 1 && is_comment(lines[region.first_line - 2])) --region.first_line;
    size_t reach = region.first_line;
    while (reach > 1 && (trim(lines[reach - 2]).empty() || is_comment(lines[reach - 2]))) --reach;
    if (joined.empty() || joined.back().file != region.file ||
        joined.back().last_line + 1 < reach) {
      joined.push_back(region);
    } else {
      joined.back().last_line = std::max(joined.back().last_line, region.last_line);
    }
  }
  return joined;
}

void add_with_callees(const Sources& sources, const Sources::Entry& entry,
                      std::set<const Declaration*>& seen, std::vector<Region>& regions) {
  if (!seen.insert(entry.declaration).second) return;
  regions.push_back(entry.region());
  const std::vector<Token> tokens = tokenize(entry.declaration->body);
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (!is_identifier(tokens[i].text) || (tokens[i + 1].text != "(" && tokens[i + 1].text != "<"))
      continue;
    for (const Sources::Entry& callee : sources.named(std::string(tokens[i].text), *entry.file)) {
      if (callee.declaration->kind == Kind::function)
        add_with_callees(sources, callee, seen, regions);
    }
  }
}

[[noreturn]] void refuse_unknown(const Sources& sources, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& entry :
       sources.where([](const auto& found) { return found.kind == Kind::function; }))
    names.push_back(entry.declaration->names[0]);
  throw UsageError(fmt::format(
      "no source file that the build compiles defines `{}`; {}. For one that a macro makes, a "
      "class holds or Fortran defines, give --region FILE:FIRST-LAST",
      name, shorten(suggest(name, names), 300)));
}

}  // namespace

std::vector<Region> marked_regions(const Sources& sources) {
  std::vector<Region> regions;
  for (const Sources::File& file : sources.files()) {
    size_t number = 0;
    size_t opened = 0;
    for (const std::string_view line : split_lines(file.text)) {
      ++number;
      const std::string_view words =
          line.substr(std::min(line.find_first_not_of(" \t/*#!"), line.size()));
      const bool starts = words.starts_with("EVOLVE-BLOCK-START");
      if (!starts && !words.starts_with("EVOLVE-BLOCK-END")) continue;
      if (starts != (opened == 0) || (!starts && opened + 1 == number))
        throw UsageError(fmt::format("{}:{}: this marker is out of place, or ends an empty block",
                                     file.name, number));
      if (!starts) regions.push_back({file.name, opened + 1, number - 1});
      opened = starts ? number : 0;
    }
    if (opened != 0)
      throw UsageError(fmt::format("{}:{}: this block has no EVOLVE-BLOCK-END", file.name, opened));
  }
  return regions;
}

std::vector<Region> given_regions(const Project& project, const std::vector<std::string>& texts) {
  std::vector<Region> regions;
  for (const std::string& text : texts) {
    auto region = parse_region(text);
    if (!region) throw UsageError("--region: " + region.error());
    const fs::path inside = fs::path(project.root) / project.folder / region->file;
    const fs::path path = fs::exists(inside) ? inside : fs::absolute(region->file);
    if (!fs::is_regular_file(path))
      throw UsageError("--region: there is no file " + inside.lexically_normal().string());
    region->file =
        (fs::canonical(path.parent_path()) / path.filename()).lexically_relative(project.root);
    regions.push_back(*region);
  }
  return regions;
}

std::vector<Region> regions_around(const Sources& sources, const std::vector<std::string>& names) {
  std::vector<Region> regions;
  std::set<const Declaration*> seen;
  for (const std::string& name : names) {
    const auto of_kind = [&](Kind kind) {
      return sources.where(
          [&](const auto& found) { return found.kind == kind && found.names[0] == name; });
    };
    const auto definitions = of_kind(Kind::function);
    if (definitions.empty()) refuse_unknown(sources, name);
    for (const Sources::Entry& entry : definitions) add_with_callees(sources, entry, seen, regions);
    if (!contains(definitions.front().declaration->head(), "__global__")) continue;
    for (const Sources::Entry& entry : of_kind(Kind::prototype)) regions.push_back(entry.region());
    for (const Region& region : launch_regions(sources, name)) regions.push_back(region);
  }
  return tidied(sources, regions);
}

}  // namespace hone
