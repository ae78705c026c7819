#include "init/hints.h"

#include <fmt/format.h>

#include <cmath>

#include "init/words.h"
#include "util/text.h"

namespace hone {
namespace {

using List = std::vector<std::string>;

// Each of these throws a UsageError that apply_each completes.

// Commas inside min(a, b) separate nothing.
List items_of(std::string_view text) {
  List items;
  const auto words = words_of(text);
  for (const Words item : split_at(words, ",")) items.emplace_back(text_of(item));
  return items;
}

std::string checked_expression(const std::string& text) {
  const auto parsed = Expression::parse(text);
  if (!parsed) throw UsageError(fmt::format("in \"{}\", {}", shorten(text, 60), parsed.error()));
  return text;
}

// As TOML spells it.
std::string checked_number(const std::string& text, ElementType type) {
  if (type == ElementType::boolean && is_among(text, "true false"))
    return text == "true" ? "1" : "0";
  if (const auto whole = parse_integer(text)) return std::to_string(*whole);
  const double number = parse_number(text).value_or(NAN);
  if (is_float(type) && std::isfinite(number)) return fmt::format("{}", number);
  if (number == std::floor(number) && std::abs(number) < 0x1p53)
    return fmt::format("{:.0f}", number);
  throw UsageError(
      fmt::format("`{}` is no {}", shorten(text, 60), is_float(type) ? "number" : "integer"));
}

void need_array(const Parameter& parameter, bool is_array, std::string_view otherwise) {
  if (parameter.is_array() == is_array) return;
  throw UsageError(
      fmt::format("`{}` is {}{}", parameter.name, is_array ? "a scalar" : "an array", otherwise));
}

void set_shape(Parameter& parameter, const std::string& text, SourceKind kind) {
  need_array(parameter, true, ", and has no shape");
  parameter.shape.clear();
  for (const std::string& extent : items_of(kind == SourceKind::fortran ? lower_case(text) : text))
    parameter.shape.push_back(checked_expression(extent));
  if (parameter.shape.empty()) throw UsageError("the shape is empty");
  if (kind == SourceKind::fortran) std::reverse(parameter.shape.begin(), parameter.shape.end());
}

void set_role(Parameter& parameter, const std::string& text) {
  need_array(parameter, true, ", and has no role");
  const auto role = kRoleNames.parse(text);
  if (!role) throw UsageError("a role is in, out or inout");
  parameter.role = *role;
}

void set_range(Parameter& parameter, const std::string& text) {
  parameter.range = items_of(text);
  if (parameter.range.size() != 2) throw UsageError("give the two ends, as in 0.5,2");
  for (std::string& end : parameter.range) {
    end = parameter.is_array() && !is_float(parameter.type) ? checked_expression(end)
                                                            : checked_number(end, parameter.type);
  }
}

Parameter& parameter_named(std::string_view given, Routine& routine) {
  const std::string name =
      routine.kind == SourceKind::fortran ? lower_case(given) : std::string(given);
  List names;
  for (Parameter& parameter : routine.parameters) {
    if (parameter.passing == Passing::stream) continue;
    if (parameter.name == name || parameter.own_name == name) return parameter;
    names.push_back(parameter.name);
  }
  throw UsageError(fmt::format("`{}` has no argument `{}`; {}", routine.name, shorten(name, 60),
                               suggest(name, names)));
}

template <typename Set>
void apply_each(std::string_view flag, const List& entries, Routine& routine, const Set& set) {
  for (const std::string& entry : entries) try {
      const size_t equals = entry.find('=');
      if (equals == std::string::npos) throw UsageError("it takes NAME=...");
      const std::string text(trim(std::string_view(entry).substr(equals + 1)));
      for (const std::string_view name : split(std::string_view(entry).substr(0, equals), ','))
        set(parameter_named(trim(name), routine), text);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{} {}: {}", flag, shorten(entry, 80), error.what()));
    }
}

std::set<std::string> names_in_shapes(const Routine& routine) {
  std::set<std::string> names;
  for (const Parameter& parameter : routine.parameters) {
    for (const std::string& extent : parameter.shape) {
      if (const auto parsed = Expression::parse(extent)) names.merge(parsed->names());
    }
  }
  return names;
}

bool holds_indices(const Parameter& array) {
  return array.role == Role::in && !is_float(array.type) && size_of(array.type) > 1;
}

}  // namespace

void Hints::add(const Hints& later) {
  for (const auto list : {&Hints::shapes, &Hints::roles, &Hints::sizes, &Hints::ranges,
                          &Hints::domains, &Hints::data, &Hints::requirements}) {
    (this->*list).insert((this->*list).end(), (later.*list).begin(), (later.*list).end());
  }
  if (!later.flops.empty()) flops = later.flops;
  if (later.tolerance) tolerance = later.tolerance;
  own_precision |= later.own_precision;
}

Hints hints_in(std::string_view reply) {
  Hints hints;
  const std::map<std::string_view, List*> lists = {
      {"--shape", &hints.shapes}, {"--role", &hints.roles},     {"--size", &hints.sizes},
      {"--range", &hints.ranges}, {"--domain", &hints.domains}, {"--require", &hints.requirements}};
  for (const std::string_view whole : split_lines(reply)) {
    const std::string_view line = trim(whole);
    const std::string_view flag = line.substr(0, line.find(' '));
    const std::string text(
        trim(replace_all(replace_all(line.substr(flag.size()), "'", ""), "\"", "")));
    if (lists.contains(flag)) lists.at(flag)->push_back(text);
    if (flag == "--flops") hints.flops = text;
  }
  return hints;
}

void apply_hints(const Hints& hints, Routine& routine) {
  apply_each("--shape", hints.shapes, routine,
             [&](Parameter& one, const auto& text) { set_shape(one, text, routine.kind); });
  std::set<std::string> invented = names_in_shapes(routine);
  for (const Parameter& parameter : routine.parameters) invented.erase(parameter.name);
  for (const std::string& name : invented)
    routine.parameters.push_back({name, name, Passing::size_only});
  apply_each("--role", hints.roles, routine, set_role);
  apply_each("--size", hints.sizes, routine, [](Parameter& one, const auto& text) {
    need_array(one, false, ": give it a --shape");
    one.value = checked_number(text, one.type);
  });
  apply_each("--range", hints.ranges, routine, [](Parameter& one, const auto& text) {
    need_array(one, true, ": give it a --domain");
    set_range(one, text);
  });
  apply_each("--domain", hints.domains, routine, [](Parameter& one, const auto& text) {
    need_array(one, false, ": give it a --range");
    set_range(one, text);
  });
  apply_each("--data", hints.data, routine, [](Parameter& one, const auto& text) {
    need_array(one, true, ": give it a --size");
    one.value = text;
  });
  const std::set<std::string> sizes = names_in_shapes(routine);
  for (Parameter& scalar : routine.parameters) {
    // A leading dimension has to stay above the size that it pads.
    if (sizes.contains(scalar.name) && scalar.range.empty() && !scalar.name.starts_with("ld") &&
        parse_integer(scalar.value).value_or(0) > 1)
      scalar.range = {"1", scalar.value};
  }
}

std::vector<std::string> open_questions(const Routine& routine) {
  List questions;
  for (const Parameter& one : arguments_of(routine)) {
    const std::string whose = fmt::format("{}`{}`", one.is_global() ? "the global " : "", one.name);
    if (is_one_of(kOpen, one.shape)) {
      List shape = one.shape;
      if (routine.kind == SourceKind::fortran) std::reverse(shape.begin(), shape.end());
      questions.push_back(fmt::format("What shape has {}? --shape {}={}", whose, one.name,
                                      replace_all(join(shape, ","), kOpen, "SIZE")));
    }
    if (holds_indices(one) && one.range.empty()) {
      questions.push_back(
          fmt::format("What values may {} hold? --range {}=LOWEST,HIGHEST", whose, one.name));
    }
    if (!one.is_array() && one.value.empty()) {
      questions.push_back(
          fmt::format("What is {} in the timed case? --size {}=VALUE", whose, one.name));
    }
  }
  return questions;
}

}  // namespace hone
