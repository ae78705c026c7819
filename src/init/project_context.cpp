#include "init/project_context.h"

#include <fmt/format.h>

#include <map>

#include "project/tree.h"
#include "task/regions.h"
#include "task/source_file.h"
#include "util/files.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostLines = 800;
constexpr size_t kLongestShown = 120;  // lines of one declaration
constexpr size_t kMostCommands = 6;
constexpr size_t kMostKernels = 8;

// The lines to show, by file.
class Excerpt {
 public:
  Excerpt(const Sources& sources, const std::vector<Region>& regions)
      : sources_(sources), regions_(regions) {
    for (const Sources::File& file : sources.files()) {
      for (const Region& region : regions) {
        if (region.file == file.name)
          add_uses(identifiers_in(lines_of(file.text, region).value_or("")), file);
      }
    }
    std::set<std::string> defined;
    for (const Sources::Entry& entry : sources.where([](const Declaration&) { return true; })) {
      if (!overlaps(entry.region())) continue;
      show(entry);
      if (entry.declaration->kind == Declaration::Kind::function)
        defined.insert(entry.declaration->names[0]);
    }
    for (const Region& region : regions) {
      if (!is_fortran_file(region.file)) continue;
      // Fortran has no outline, and declares all that a routine uses at its top.
      for (size_t line = region.first_line - std::min(region.first_line, kLongestShown);
           line < region.last_line + kLongestShown / 4; ++line)
        shown_[region.file].insert(line);
    }
    for (const std::string& name : defined) {
      for (const auto& user :
           sources.where([&](const Declaration& found) { return found.uses.contains(name); }))
        show(user);
    }
  }

  std::string text() const {
    std::string result;
    for (const auto& [name, numbers] : shown_)
      result += fmt::format("In {}:\n\n{}\n\n", name, fenced(code_of(name, numbers)));
    return result;
  }

 private:
  bool overlaps(const Region& part) const {
    return std::any_of(regions_.begin(), regions_.end(), [&](const Region& region) {
      return region.file == part.file && region.first_line <= part.last_line &&
             part.first_line <= region.last_line;
    });
  }

  // Of a long function, only what is near a region.
  void show(const Sources::Entry& entry) {
    const Region whole = entry.region();
    const bool is_long = whole.last_line - whole.first_line > kLongestShown;
    for (size_t line = whole.first_line; line <= whole.last_line && count_ < kMostLines; ++line) {
      const Region near{whole.file, line - std::min(line, kLongestShown / 4),
                        line + kLongestShown / 2};
      if (!is_long || line == whole.first_line || overlaps(near))
        count_ +=
            shown_[whole.file].insert(line).second && !overlaps({whole.file, line, line}) ? 1 : 0;
    }
  }

  void add_uses(const std::set<std::string>& names, const Sources::File& user) {
    for (const std::string& name : names) {
      for (const Sources::Entry& entry : sources_.named(name, user)) {
        if (!followed_.insert(entry.declaration).second) continue;
        show(entry);
        if (entry.declaration->kind != Declaration::Kind::function)
          add_uses(entry.declaration->uses, *entry.file);
      }
    }
  }

  // With the file's includes and conditions, and a mark where each region stands.
  std::string code_of(const std::string& name, const std::set<size_t>& numbers) const {
    const auto file = std::find_if(sources_.files().begin(), sources_.files().end(),
                                   [&](const Sources::File& known) { return known.name == name; });
    std::string code;
    size_t number = 0;
    for (const std::string_view line : split_lines(file->text)) {
      ++number;
      for (size_t i = 0; i < regions_.size(); ++i) {
        if (regions_[i].file == name && regions_[i].first_line == number)
          code += fmt::format("// (region {} stands here)\n", i + 1);
      }
      const std::string_view bare = trim(line);
      if (overlaps({name, number, number})) continue;
      if (numbers.contains(number) || !included_name(line).empty() || bare.starts_with("#if") ||
          bare.starts_with("#e") || bare.starts_with("namespace ") || bare.starts_with("using ")) {
        code.append(line).push_back('\n');
      } else if (!bare.empty() && !code.ends_with("// ...\n")) {
        code += "// ...\n";
      }
    }
    return code;
  }

  const Sources& sources_;
  const std::vector<Region>& regions_;
  std::map<std::string, std::set<size_t>> shown_;
  std::set<const Declaration*> followed_;
  size_t count_ = 0;
};

std::string describe_commands(std::string_view build_log) {
  constexpr std::array kCompilers = {"nvcc", "g++",   "gcc",     "c++",
                                     "cc",   "clang", "clang++", "gfortran"};
  std::vector<std::string> commands;
  for (const std::string_view line : split_lines(build_log)) {
    const auto words = split_words(line);
    if (!words.empty() && is_one_of(fs::path(words[0]).filename(), kCompilers) &&
        commands.size() < kMostCommands)
      commands.push_back(shorten(join(words, " "), 400));
  }
  return commands.empty() ? "" : "The build runs:\n\n" + fenced(join(commands, "\n")) + "\n\n";
}

std::string describe_kernels(const std::vector<KernelRun>& kernels) {
  std::string text;
  for (size_t i = 0; i < std::min(kernels.size(), kMostKernels); ++i) {
    const KernelRun& run = kernels[i];
    if (run.name.empty()) continue;
    text += fmt::format("- `{}`: {} launches of up to {} blocks of {} threads\n", run.name,
                        run.launches, run.blocks, run.threads);
  }
  return text.empty() ? "" : "On the first input, the original makes:\n\n" + text + "\n";
}

}  // namespace

std::string describe_context(const Sources& sources, const std::vector<Region>& regions,
                             std::string_view build_log, const std::vector<KernelRun>& kernels) {
  return describe_commands(build_log) + describe_kernels(kernels) +
         Excerpt(sources, regions).text();
}

}  // namespace hone
