#include "task/data_files.h"

#include <fmt/format.h>

#include <cmath>

#include "task/case.h"
#include "task/npy.h"

namespace hone {
namespace {

std::vector<int64_t> without_ones(std::vector<int64_t> shape) {
  std::erase(shape, 1);
  return shape;
}

std::string problem_with_floats(const NpyFile& file, const Argument& argument, const Task& task) {
  for (size_t i = 0; i < file.header().count; ++i) {
    const double value = file.number(i);
    const auto& range = argument.float_range;
    // A bound such as 0.1 was rounded when the file was saved.
    const double margin = std::abs(value) * epsilon_of(ElementType::f32);
    if (range && !(value + margin >= range->low && value - margin <= range->high)) {
      return fmt::format("element {} is {}, outside the range [{}, {}]", i, value, range->low,
                         range->high);
    }
    if (std::abs(value) < 65504 || !std::isfinite(value)) continue;
    for (const ElementType precision : task.precisions) {
      const ElementType type = resolve(argument.type, precision);
      if (std::isfinite(round_to(type, value))) continue;
      return fmt::format("element {} is {}, which overflows {}", i, value, kTypeNames[type]);
    }
  }
  return "";
}

std::string problem_with_integers(const NpyFile& file, const Argument& argument, const Case& at) {
  if (file.header().kind == 'f') return "it holds floats; save integers, with astype";
  auto [low, high] = limits_of(argument.type);
  if (argument.integer_range && file.header().count > 0) {
    low = argument.integer_range->low.evaluate(at.integers).value();
    high = argument.integer_range->high.evaluate(at.integers).value();
  }
  for (size_t i = 0; i < file.header().count; ++i) {
    const int64_t value = file.integer(i);
    const bool past_i64 = value < 0 && file.header().kind == 'u';
    if (past_i64 ? argument.type == ElementType::u64 && !argument.integer_range
                 : value >= low && value <= high) {
      continue;
    }
    return fmt::format(
        "element {} is {}, outside [{}, {}]", i,
        past_i64 ? std::to_string(static_cast<uint64_t>(value)) : std::to_string(value), low, high);
  }
  return "";
}

void check_file(const Task& task, const Case& at, const Argument& argument) {
  const std::string& path = at.files.at(argument.name);
  const NpyFile file(path);
  const std::vector<int64_t> wanted = shape_at(argument, at);
  const bool fits = wanted.size() == 1 ? file.header().count == element_count(argument, at)
                                       : without_ones(wanted) == without_ones(file.header().shape);
  const std::string problem =
      !fits                     ? fmt::format("its shape is [{}], and the timed case needs [{}]",
                                              fmt::join(file.header().shape, ", "), fmt::join(wanted, ", "))
      : is_float(argument.type) ? problem_with_floats(file, argument, task)
                                : problem_with_integers(file, argument, at);
  if (problem.empty()) return;
  throw UsageError(fmt::format("{} does not fit `{}`: {}", path, argument.name, problem));
}

fs::path copy_path(const fs::path& run_folder, size_t timed_index, const std::string& name) {
  return run_folder / "data" / fmt::format("{}-{}.npy", timed_index + 1, name);
}

}  // namespace

void find_data_files(Task& task, const fs::path& task_folder) {
  for (Case& at : task.timed) {
    for (const Argument& argument : task.arguments) {
      const auto entry = at.files.find(argument.name);
      if (entry == at.files.end()) continue;
      entry->second = fs::absolute(task_folder / entry->second);
      check_file(task, at, argument);
    }
  }
}

void copy_data_files(const Task& task, const fs::path& run_folder) {
  for (size_t i = 0; i < task.timed.size(); ++i) {
    for (const auto& [name, path] : task.timed[i].files) {
      const fs::path copy = copy_path(run_folder, i, name);
      std::error_code error;
      fs::create_directories(copy.parent_path(), error);
      if (fs::copy_file(path, copy, error)) continue;
      throw UsageError(
          fmt::format("cannot copy {} to {}: {}", path, copy.string(), error.message()));
    }
  }
}

void use_copied_data_files(Task& task, const fs::path& run_folder) {
  for (size_t i = 0; i < task.timed.size(); ++i) {
    for (auto& [name, path] : task.timed[i].files) path = copy_path("", i, name);
  }
  find_data_files(task, run_folder);
}

}  // namespace hone
