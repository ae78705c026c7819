#include "project/changes.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "project/tree.h"
#include "task/regions.h"
#include "util/text.h"

namespace hone {
namespace {

// Empty if there is none that hone knows how to extend.
std::string build_file(const Project& project) {
  const auto names = contains_name(project.build, "cmake")
                         ? std::vector<const char*>{"CMakeLists.txt"}
                         : std::vector<const char*>{"GNUmakefile", "makefile", "Makefile"};
  for (const char* name : names) {
    const fs::path path = (fs::path(project.folder) / name).lexically_normal();
    if (fs::exists(project.root / path)) return path;
  }
  return "";
}

// nvcc reads this variable itself, so it works whatever the Makefile calls its flags.
std::string with_make_flags(std::string text, Target target, const std::string& flags) {
  text += text.ends_with('\n') ? "\n" : "\n\n";
  if (target == Target::cuda) return text + "export NVCC_APPEND_FLAGS += " + flags + "\n";
  for (const char* name : {"CFLAGS", "CXXFLAGS", "FFLAGS", "LDFLAGS"})
    text += fmt::format("override {} += {}\n", name, flags);
  return text;
}

// Right after project(), so that they reach every target.
std::string with_cmake_flags(std::string text, Target target, const std::string& flags) {
  const std::string lower = lower_case("\n" + text);
  const size_t call = std::min(lower.find("\nproject("), lower.find("\nproject ("));
  const size_t line_end = text.find('\n', text.find(')', call));
  std::string lines;
  for (const char* language :
       target == Target::cuda ? std::vector{"CUDA"} : std::vector{"C", "CXX", "Fortran"})
    lines += fmt::format("string(APPEND CMAKE_{}_FLAGS \" {}\")\n", language, flags);
  return line_end == std::string::npos ? text + "\n" + lines : text.insert(line_end + 1, lines);
}

bool needs_openmp(const Task& task, const FileTexts& originals, const std::string& source) {
  const auto has_it = [](const auto& file) {
    return !is_source_file(file.first) && contains(lower_case(file.second), "openmp");
  };
  const std::string& start = *task.kernel_file("kernel");
  return task.target == Target::cpu &&
         (contains(source, "pragma omp") || contains(lower_case(source), "!$omp")) &&
         source != start && !contains(task.project->build, "openmp") &&
         std::none_of(originals.begin(), originals.end(), has_it);
}

}  // namespace

FileTexts original_files(const Project& project) {
  std::vector<std::string> names = {build_file(project)};
  for (const Region& region : project.regions) names.push_back(region.file);
  FileTexts files;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    const fs::path path = fs::path(project.root) / name;
    auto text = read_bytes(fs::weakly_canonical(path), kMaxTextBytes);
    if (!text) throw UsageError(path.string() + " " + text.error());
    files[name] = std::move(*text);
  }
  return files;
}

Result<FileTexts> changed_files(const Task& task, const FileTexts& originals,
                                const std::string& source) {
  const Project& project = *task.project;
  auto flags = requested_flags(source, task.target);
  if (!flags) return fail(flags.error());
  if (needs_openmp(task, originals, source)) flags->emplace_back("-fopenmp");
  std::string code;
  for (const std::string_view line : split_lines(source)) {
    if (requested_flags(line, task.target).value().empty()) code.append(line).push_back('\n');
  }
  auto texts = split_regions(project.regions, code);
  if (!texts) return fail(texts.error());
  for (size_t i = 0; i < texts->size(); ++i) {
    // The headings and the knobs lead a model to write C++'s comments there too.
    if (is_fortran_file(project.regions[i].file))
      (*texts)[i] =
          replace_all(replace_all("\n" + (*texts)[i], "\n//", "\n!"), "// tune:", "! tune:")
              .substr(1);
  }
  FileTexts files;
  for (const auto& [name, text] : originals)
    files[name] = with_regions(text, name, project.regions, *texts);
  if (flags->empty()) return files;
  const std::string name = build_file(project);
  if (name.empty()) {
    return fail("it needs " + join(*flags, " ") +
                ", but the project has no Makefile or CMakeLists.txt to add flags to");
  }
  const auto add = name.ends_with("CMakeLists.txt") ? with_cmake_flags : with_make_flags;
  files[name] = add(files[name], task.target, join(*flags, " "));
  return files;
}

}  // namespace hone
