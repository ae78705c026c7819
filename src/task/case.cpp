#include "task/case.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

// Far beyond any memory, and small enough that sums of byte counts cannot overflow.
constexpr int64_t kMaxElements = int64_t{1} << 40;

Integers with_real_bytes(const Case& at, ElementType precision) {
  Integers values = at.integers;
  values.emplace(kRealBytesName, size_of(precision));
  return values;
}

Result<int64_t> evaluate_size(const Expression& expression, const Integers& values) {
  auto value = expression.evaluate(values);
  if (!value) return fail(fmt::format("`{}` fails: {}", expression.text(), value.error()));
  if (*value < 0) return fail(fmt::format("`{}` is negative ({})", expression.text(), *value));
  return value;
}

std::optional<std::string> problem_with_array(const Argument& argument, const Case& at) {
  int64_t count = 1;
  for (const Expression& extent : argument.shape) {
    const auto size = evaluate_size(extent, at.integers);
    if (!size) return fmt::format("in the shape of `{}`, {}", argument.name, size.error());
    if (__builtin_mul_overflow(count, *size, &count) || count > kMaxElements) {
      return fmt::format("`{}` has more elements than the limit of 2^40", argument.name);
    }
  }
  if (!argument.integer_range || count == 0) return std::nullopt;
  const auto low = argument.integer_range->low.evaluate(at.integers);
  const auto high = argument.integer_range->high.evaluate(at.integers);
  const auto [least, most] = limits_of(argument.type);
  if (!low || !high || *low > *high || *low < least || *high > most) {
    return fmt::format("the range of `{}` is empty or does not fit {}", argument.name,
                       kTypeNames[argument.type]);
  }
  return std::nullopt;
}

template <typename Domain, typename Values>
std::optional<std::string> outside(const Domain& domain, const Values& values) {
  for (const auto& [name, interval] : domain) {
    const auto value = values.at(name);
    if (value < interval.low || value > interval.high) {
      return fmt::format("{} = {} is outside its domain [{}, {}]", name, value, interval.low,
                         interval.high);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> problem_with(const Task& task, const Case& at) {
  if (auto problem = outside(task.integer_domain, at.integers)) return problem;
  if (auto problem = outside(task.float_domain, at.floats)) return problem;
  for (const Expression& requirement : task.requirements) {
    if (!requirement.holds(at.integers)) {
      return fmt::format("it breaks the requirement `{}`", requirement.text());
    }
  }
  for (const Argument& argument : task.arguments) {
    if (auto problem = problem_with_array(argument, at)) return problem;
  }
  for (const auto& cost : {task.bytes, task.flops}) {
    if (!cost) continue;
    for (const ElementType precision : task.precisions) {
      const auto value = evaluate_size(*cost, with_real_bytes(at, precision));
      if (!value) return value.error();
    }
  }
  return std::nullopt;
}

std::vector<int64_t> shape_at(const Argument& argument, const Case& at) {
  std::vector<int64_t> shape;
  shape.reserve(argument.shape.size());
  for (const Expression& extent : argument.shape) {
    shape.push_back(extent.evaluate(at.integers).value());
  }
  return shape;
}

size_t element_count(const Argument& argument, const Case& at) {
  size_t count = argument.is_array() ? 1 : 0;
  for (const int64_t extent : shape_at(argument, at)) count *= extent;
  return count;
}

size_t total_elements(const Task& task, const Case& at) {
  size_t total = 0;
  for (const Argument& argument : task.arguments) total += element_count(argument, at);
  return total;
}

double compulsory_bytes(const Task& task, const Case& at, ElementType precision) {
  if (task.bytes) {
    return static_cast<double>(task.bytes->evaluate(with_real_bytes(at, precision)).value());
  }
  size_t bytes = 0;
  for (const Argument& argument : task.arguments) {
    const size_t passes = argument.role == Role::inout ? 2 : 1;
    bytes += passes * element_count(argument, at) * size_of(resolve(argument.type, precision));
  }
  return static_cast<double>(bytes);
}

std::optional<double> flop_count(const Task& task, const Case& at) {
  if (!task.flops) return std::nullopt;
  return static_cast<double>(task.flops->evaluate(at.integers).value());
}

FlopsUnit flops_unit_for(const Task& task, ElementType precision) {
  if (task.flops_units.contains(precision)) return task.flops_units.at(precision);
  return precision == ElementType::f64 ? FlopsUnit::f64 : FlopsUnit::f32;
}

std::string describe_case(const Task& task, const Case& at, ElementType precision) {
  if (task.project) return "`" + at.label + "`";
  return fmt::format("{} ({})", describe_scalars(task, at), kTypeNames[precision]);
}

std::string describe_scalars(const Task& task, const Case& at) {
  std::vector<std::string> parts;
  for (const Argument& argument : task.arguments) {
    if (argument.is_array()) continue;
    parts.push_back(is_float(argument.type)
                        ? fmt::format("{}={:.6g}", argument.name, at.floats.at(argument.name))
                        : fmt::format("{}={}", argument.name, at.integers.at(argument.name)));
  }
  return parts.empty() ? "the one shape" : join(parts, " ");
}

}  // namespace hone
