#include "compile/recipes.h"

#include <fmt/format.h>

#include "task/libraries.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {

Result<Recipe> kernel_recipe(const Task& task, const std::string& source, ElementType precision,
                             Author author) {
  auto flags = requested_flags(source, task.target);
  if (!flags) return fail(flags.error());
  for (std::string& flag : link_flags(task, source, author)) flags->push_back(std::move(flag));
  const Language language = task.target == Target::cuda ? Language::cuda : Language::cpp;
  const Preparation preparation = author == Author::vendor || task.allow_prepare
                                      ? Preparation::allowed
                                      : Preparation::forbidden;
  return Recipe{
      language, (author == Author::vendor ? "vendor" : "kernel") + task.kernel_extension(),
      source,   forced_include(task, Function::run, precision, language, preparation),
      *flags,   author == Author::vendor ? Trust::full : Trust::none};
}

std::string file_of(const Task& task, Function function) {
  return function == Function::reference ? task.reference_file
                                         : fmt::format("{}.cpp", kFunctionNames[function]);
}

Recipe task_code_recipe(const Task& task, Function function, ElementType real, Language language) {
  const std::string name = file_of(task, function);
  const std::string& source = task.files.at(name);
  return {language, fs::path(name).filename(), source,
          forced_include(task, function, real, language), link_flags(task, source, Author::vendor)};
}

std::vector<ElementType> reference_forms(const Task& task) {
  if (!task.reference_has_f64) return {task.precisions.front()};
  return {ElementType::f64, ElementType::f32};
}

bool has_fortran_reference(const Task& task) { return task.reference_file.ends_with(".f90"); }

bool has_python_reference(const Task& task) { return task.reference_file.ends_with(".py"); }

bool reference_uses_for_each(const Task& task) {
  const auto lines = split_lines(task.files.at(task.reference_file));
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    return contains(included_name(line), "hone/for_each.h");
  });
}

std::optional<std::string> starting_kernel(const Task& task) {
  if (const std::string* kernel = task.kernel_file("kernel")) return *kernel;
  if (has_fortran_reference(task) || has_python_reference(task)) return std::nullopt;
  const bool runs_on_target = task.target == Target::cpu || reference_uses_for_each(task) ||
                              task.reference_file.ends_with(".cu");
  if (!runs_on_target) return std::nullopt;
  return reference_as_kernel(task);
}

std::optional<std::string> forbidden_library(const Task& task,
                                             const std::vector<std::string>& headers) {
  for (const VendorLibrary& library : kVendorLibraries) {
    if (task_allows(task, library.name)) continue;
    for (const std::string& header : headers) {
      // Only the part below the include folder counts: the toolkit may be installed anywhere.
      const size_t below = header.rfind("/include/");
      if (below == std::string::npos || !contains(header.substr(below), library.header)) continue;
      return fmt::format(
          "it includes {} ({}), which this task's `libraries` does not list. Write the algorithm "
          "itself; warp and block primitives such as <cub/block/block_reduce.cuh> are free",
          library.name, fs::path(header).filename().string());
    }
  }
  return std::nullopt;
}

}  // namespace hone
