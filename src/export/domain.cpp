#include "export/domain.h"

#include <fmt/format.h>

#include <cmath>

#include "export/formula.h"
#include "util/text.h"

namespace hone {
namespace {

std::string float_literal(double value) {
  const std::string text = fmt::format("{}", value);
  return parse_integer(text) ? text + ".0" : text;
}

std::string integer_condition(const std::string& name, Interval<int64_t> range) {
  const auto literal = [](int64_t value) {
    return value == INT64_MIN ? "INT64_MIN" : std::to_string(value);
  };
  return range.low == range.high ? fmt::format("{} == {}", name, literal(range.low))
                                 : fmt::format("{1} <= {0} && {0} <= {2}", name, literal(range.low),
                                               literal(range.high));
}

// A caller may pass a bound as it is written, or as the scalar's type rounds it.
std::string float_condition(const Argument& scalar, ElementType precision, Interval<double> range) {
  const auto rounded = [&](double bound) {
    const double value = round_to(resolve(scalar.type, precision), bound);
    return std::isfinite(value) ? value : bound;
  };
  return fmt::format("{1} <= {0} && {0} <= {2}", scalar.name,
                     float_literal(std::min(range.low, rounded(range.low))),
                     float_literal(std::max(range.high, rounded(range.high))));
}

bool has_interval(const Task& task, const Argument& scalar) {
  return task.integer_domain.contains(scalar.name) || task.float_domain.contains(scalar.name);
}

std::string value_at(const Case& at, const Argument& scalar) {
  return is_float(scalar.type) ? float_literal(at.floats.at(scalar.name))
                               : std::to_string(at.integers.at(scalar.name));
}

// Scalars with no interval were only checked together, as they stand in a timed case.
std::optional<DomainRule> timed_values_rule(const Task& task, ElementType precision) {
  std::vector<std::string> texts;
  std::vector<std::string> conditions;
  for (const Case& at : task.timed) {
    std::vector<std::string> values;
    std::vector<std::string> tests;
    for (const Argument& scalar : task.arguments) {
      const std::string& name = scalar.name;
      if (scalar.is_array() || has_interval(task, scalar)) continue;
      values.push_back(fmt::format("{} = {}", name, value_at(at, scalar)));
      tests.push_back(
          is_float(scalar.type)
              ? float_condition(scalar, precision, {at.floats.at(name), at.floats.at(name)})
              : integer_condition(name, {at.integers.at(name), at.integers.at(name)}));
    }
    if (values.empty() || is_one_of(join(values, " and "), texts)) continue;
    texts.push_back(join(values, " and "));
    conditions.push_back("(" + join(tests, " && ") + ")");
  }
  if (texts.empty()) return std::nullopt;
  return DomainRule{join(texts, ", or "), join(conditions, " || ")};
}

std::string one_line(const Expression& expression) {
  return join(split_words(expression.text()), " ");
}

std::string describe_array(const Argument& array) {
  std::string text = "  " + array.name;
  for (const Expression& extent : array.shape) text += "[" + one_line(extent) + "]";
  text += fmt::format(": {}, {}", kRoleNames[array.role], kTypeNames[array.type]);
  if (const auto& range = array.float_range)
    text += fmt::format(", with values from {} to {}", range->low, range->high);
  if (const auto& range = array.integer_range)
    text += fmt::format(", with values from {} to {}", one_line(range->low), one_line(range->high));
  return text + "\n";
}

}  // namespace

std::vector<DomainRule> domain_rules(const Task& task, ElementType precision) {
  std::vector<DomainRule> rules;
  const auto add = [&](const std::string& text, const std::string& condition) {
    if (std::none_of(rules.begin(), rules.end(), [&](auto& rule) { return rule.text == text; }))
      rules.push_back({text, condition});
  };
  for (const Argument& scalar : task.arguments) {
    const auto between = [&](const auto& range) {
      return fmt::format("{} <= {} <= {}", range.low, scalar.name, range.high);
    };
    if (const auto found = task.integer_domain.find(scalar.name);
        found != task.integer_domain.end())
      add(between(found->second), integer_condition(scalar.name, found->second));
    if (const auto found = task.float_domain.find(scalar.name); found != task.float_domain.end())
      add(between(found->second), float_condition(scalar, precision, found->second));
  }
  if (const auto rule = timed_values_rule(task, precision)) rules.push_back(*rule);
  for (const Expression& requirement : task.requirements)
    add(one_line(requirement), formula(requirement.text(), Dialect::cpp) + " != 0");
  for (const Argument& array : task.arguments) {
    for (const Expression& extent : array.shape) {
      if (!contains(extent.text(), "-")) continue;
      add(one_line(extent) + " >= 0", formula(extent.text(), Dialect::cpp) + " >= 0");
    }
  }
  return rules;
}

std::string only_value(const Task& task, const Argument& scalar) {
  const auto varies = [&](const auto& domain) {
    const auto found = domain.find(scalar.name);
    return found != domain.end() && found->second.low != found->second.high;
  };
  const std::string value = value_at(task.timed.front(), scalar);
  const bool agree = std::all_of(task.timed.begin(), task.timed.end(),
                                 [&](const Case& at) { return value_at(at, scalar) == value; });
  return agree && !varies(task.integer_domain) && !varies(task.float_domain) ? value : "";
}

std::string describe_domain(const Task& task) {
  std::string text = "Arrays are dense and row-major:\n";
  for (const Argument& argument : task.arguments) {
    if (argument.is_array()) text += describe_array(argument);
  }
  const auto rules = domain_rules(task, task.precisions.front());
  if (!rules.empty()) text += "The domain, outside which a call is refused:\n";
  for (const DomainRule& rule : rules) text += "  " + rule.text + "\n";
  return text;
}

}  // namespace hone
