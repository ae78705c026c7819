#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "task/element_type.h"
#include "task/expression.h"
#include "task/project.h"

namespace hone {

enum class Target { cuda, cpu };
constexpr EnumNames<Target, 2> kTargetNames{{"cuda", "cpu"}};

enum class Role { in, out, inout, scalar };
constexpr EnumNames<Role, 3> kRoleNames{{"in", "out", "inout"}};

// The arithmetic unit whose peak rate bounds a task.
enum class FlopsUnit { f32, f64, tf32, bf16 };
constexpr EnumNames<FlopsUnit, 4> kFlopsUnitNames{{"f32", "f64", "tf32", "bf16"}};

// The distributions hone can draw inputs from.
enum class InputKind {
  normal,
  uniform,
  large,
  offset,
  tied,
  sparse,
  spiked,
  negative,
  tiny,
  rising
};
constexpr EnumNames<InputKind, 10> kInputKindNames{{"normal", "uniform", "large", "offset", "tied",
                                                    "sparse", "spiked", "negative", "tiny",
                                                    "rising"}};

// Both ends are included.
template <typename T>
struct Interval {
  T low;
  T high;
};

struct Argument {
  std::string name;
  Role role = Role::scalar;
  ElementType type = ElementType::real;
  std::vector<Expression> shape = {};
  std::optional<Interval<double>> float_range = {};
  std::optional<Interval<Expression>> integer_range = {};
  std::optional<double> tolerance = {};  // replaces the calibrated one; 0 is exact

  bool is_array() const { return role != Role::scalar; }
  bool is_read() const { return role == Role::in || role == Role::inout; }
  bool is_written() const { return role == Role::out || role == Role::inout; }
};

// A value for every scalar, and what kind of data fills the arrays.
struct Case {
  Integers integers;
  std::map<std::string, double> floats = {};
  std::string input_kind = "normal";
  std::string label = {};
  std::map<std::string, std::string> files = {};  // paths of the user's own data, by argument
};

// A task's text files by name, each standing alone. They are all a run needs to keep of it.
using TaskFiles = std::map<std::string, std::string>;

struct Task {
  std::string name;
  std::string description;
  Target target = Target::cuda;
  std::vector<ElementType> precisions = {ElementType::f32};
  std::vector<Argument> arguments;

  // A scalar that is in neither only takes its timed values.
  std::map<std::string, Interval<int64_t>> integer_domain;
  std::map<std::string, Interval<double>> float_domain;
  std::vector<Expression> requirements;
  std::vector<Case> timed;
  std::vector<std::string> input_kinds = kInputKindNames.all();

  std::vector<std::string> libraries;
  bool allow_prepare = false;
  bool host_in_loop = false;

  std::optional<Expression> bytes;
  std::optional<Expression> flops;
  std::map<ElementType, FlopsUnit> flops_units;  // for the precisions that state one

  std::string reference_file = "reference.cpp";
  // Without an f64 form the task has one precision, at which the reference gives the answer.
  bool reference_has_f64 = true;
  std::vector<std::string> also_bench;  // kernels that `hone bench` times after the best
  TaskFiles files;
  // Set for a whole program, which has no arguments, and a timed case for each searched run.
  std::optional<Project> project;

  std::string kernel_extension() const { return target == Target::cuda ? ".cu" : ".cpp"; }

  // Null if the task has no such file.
  const std::string* file(const std::string& file_name) const {
    const auto found = files.find(file_name);
    return found == files.end() ? nullptr : &found->second;
  }
  // "kernel", "vendor", "vendor.tf32", "best" or "best.bf16", with the target's extension.
  const std::string* kernel_file(const std::string& stem) const {
    return file(stem + kernel_extension());
  }
};

}  // namespace hone
