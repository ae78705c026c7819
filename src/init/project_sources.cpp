#include "init/project_sources.h"

#include "project/tree.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {

Sources::Sources(const Project& project) {
  for (const fs::path& name : project_files(project)) {
    auto text = is_source_file(name) ? read_text(project.root / name) : fail("");
    if (!text) continue;
    File& file = files_.emplace_back(File{name, std::move(*text), {}});
    if (!is_fortran_file(name)) file.declarations = outline(file.text);
  }
}

void Sources::keep_built(std::string_view build_log) {
  const auto base_name = [](std::string_view path) { return fs::path(path).filename().string(); };
  std::set<std::string> built;
  for (const File& file : files_) {
    if (contains_name(build_log, base_name(file.name))) built.insert(base_name(file.name));
  }
  for (size_t known = 0; known < built.size();) {
    known = built.size();
    for (const File& file : files_) {
      if (!built.contains(base_name(file.name))) continue;
      for (const std::string_view line : split_lines(file.text)) {
        const std::string_view header = included_name(line);
        if (!header.empty()) built.insert(base_name(header.substr(1, header.size() - 2)));
      }
    }
  }
  if (!built.empty())
    files_.remove_if([&](const File& file) { return !built.contains(base_name(file.name)); });
}

std::vector<Sources::Entry> Sources::where(
    const std::function<bool(const Declaration&)>& matches) const {
  std::vector<Entry> entries;
  for (const File& file : files_) {
    for (const Declaration& declaration : file.declarations) {
      if (matches(declaration)) entries.push_back({&file, &declaration});
    }
  }
  return entries;
}

std::vector<Sources::Entry> Sources::named(const std::string& name, const File& user) const {
  std::vector<Entry> entries =
      where([&](const Declaration& declaration) { return is_one_of(name, declaration.names); });
  const auto defines_it_here = [&](const Entry& entry) {
    return entry.file == &user && entry.declaration->kind != Declaration::Kind::prototype;
  };
  if (std::any_of(entries.begin(), entries.end(), defines_it_here))
    std::erase_if(entries, [&](const Entry& entry) { return entry.file != &user; });
  return entries;
}

}  // namespace hone
