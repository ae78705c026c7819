#include "init/fortran_source.h"

#include <fmt/format.h>

#include "init/gather.h"
#include "util/text.h"

namespace hone {
namespace {

bool defines_module(const std::string& source, const std::string& name) {
  if (!contains_name(lower_case(source), name)) return false;
  const auto units = fortran_units(source);
  return std::any_of(units.begin(), units.end(), [&](const FortranUnit& unit) {
    return unit.kind == "module" && unit.name == name;
  });
}

std::optional<fs::path> file_of_module(const std::string& name, const Whereabouts& where) {
  std::vector<fs::path> folders(where.include_folders.begin(), where.include_folders.end());
  folders.insert(folders.begin(), fs::absolute(where.file).parent_path());
  for (const fs::path& folder : folders) {
    const std::set<fs::path> files{fs::directory_iterator(folder), fs::directory_iterator()};
    for (const fs::path& file : files) {
      if (source_kind_of(file) == SourceKind::fortran &&
          defines_module(read_text(file).value_or(""), name))
        return file;
    }
  }
  return std::nullopt;
}

void append_file(const fs::path& file, const Whereabouts& where, std::set<fs::path>& seen,
                 std::string& source) {
  std::string text = read_with_headers(file, where, seen);
  if (is_among(lower_case(file.extension().string()), ".f .for .ftn .f77"))
    text = free_form_of(text);
  for (const FortranUnit& unit : fortran_units(text)) {
    for (const std::string& statement : unit.statements) {
      const auto words = words_of(statement);
      const std::string module(word_at(words, word_at(words, 1) == "::" ? 2 : 1));
      if (word_at(words, 0) != "use" || !is_identifier(module) ||
          defines_module(source + text, module))
        continue;
      if (const auto found = file_of_module(module, where))
        append_file(*found, where, seen, source);
    }
  }
  source += text;
}

}  // namespace

std::string gather_fortran(const Whereabouts& where) {
  std::set<fs::path> seen;
  std::string source = define_lines(where.definitions);
  for (const std::string& file : where.other_files) append_file(file, where, seen, source);
  append_file(where.file, where, seen, source);
  return source;
}

const FortranUnit& choose_procedure(const std::vector<FortranUnit>& units,
                                    const Whereabouts& where) {
  std::vector<const FortranUnit*> callable;
  std::vector<std::string> names;
  for (const FortranUnit& unit : units) {
    if (!unit.is_procedure() || (unit.parent && units[*unit.parent].kind != "module")) continue;
    if (unit.name == lower_case(where.function)) return unit;
    callable.push_back(&unit);
    names.push_back(unit.name);
  }
  const std::string file = where.file.string();
  if (names.empty()) throw UsageError(file + " defines no subroutine or function");
  if (!where.function.empty()) {
    throw UsageError(fmt::format("{} defines no procedure `{}`; {}", file, where.function,
                                 suggest(lower_case(where.function), names)));
  }
  const auto all = callable;
  std::erase_if(callable, [&](const FortranUnit* unit) {
    return std::any_of(all.begin(), all.end(), [&](const FortranUnit* other) {
      return other != unit && other->uses.contains(unit->name);
    });
  });
  if (callable.size() == 1) return *callable[0];
  throw UsageError(fmt::format("which procedure of {}? Give --function with one of: {}", file,
                               join(names, ", ")));
}

std::vector<const FortranUnit*> units_needed_by(const std::string& procedure,
                                                const std::vector<FortranUnit>& units) {
  std::set<std::string> names = {procedure};
  std::set<const FortranUnit*> needed;
  for (size_t before = SIZE_MAX; before != needed.size();) {
    before = needed.size();
    for (const FortranUnit& unit : units) {
      const FortranUnit* parent = unit.parent ? &units[*unit.parent] : nullptr;
      const bool is_outer = parent == nullptr || parent->kind == "module";
      if (unit.kind == "program" || (!is_outer && !needed.contains(parent)) ||
          (is_outer && !unit.name.empty() && !names.contains(unit.name)) ||
          (unit.kind == "interface" && !needed.contains(parent)))
        continue;
      needed.insert(&unit);
      if (parent != nullptr) names.insert(parent->name);
      for (const std::string& statement : unit.statements) {
        // Of a module only what it uses counts, and not all that it offers.
        if (unit.kind == "module" && !statement.starts_with("use")) continue;
        for (const Token& word : words_of(statement)) names.emplace(word.text);
      }
    }
  }
  return {needed.begin(), needed.end()};
}

std::string keep_only_needed(const std::string& source, const std::string& procedure) {
  const auto units = fortran_units(source);
  std::set<const FortranUnit*> kept;
  const auto keep = [&](const std::string& name) {
    for (const FortranUnit* unit : units_needed_by(name, units)) kept.insert(unit);
  };
  keep(procedure);
  // A module stays whole, so all that it calls has to link.
  for (auto unit = units.rbegin(); unit != units.rend(); ++unit) {
    if (unit->parent && kept.contains(&units[*unit->parent])) keep(unit->name);
  }
  const auto lines = split_lines(source);
  std::vector<bool> dropped(lines.size());
  for (const FortranUnit& unit : units) {
    if (unit.parent || kept.contains(&unit)) continue;
    size_t first = unit.first_line;
    while (first > 0 && trim(lines[first - 1]).starts_with('!')) --first;
    for (size_t i = first; i <= unit.last_line; ++i) dropped[i] = !lines[i].starts_with('#');
  }
  std::string text;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!dropped[i]) text.append(lines[i]).push_back('\n');
  }
  return text;
}

}  // namespace hone
