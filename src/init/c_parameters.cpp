#include "init/c_parameters.h"

#include <fmt/format.h>

#include "init/array_use.h"
#include "init/c_needs.h"
#include "util/text.h"

namespace hone {
namespace {

struct Found {
  CVariable variable;
  Passing passing;
};

bool is_on_device(const CVariable& variable) {
  return variable.marks.contains("__constant__") || variable.marks.contains("__device__") ||
         variable.marks.contains("__managed__");
}

// True if a function that `among` accepts may change it.
template <typename Among>
bool is_set(const std::string& name, const std::vector<Declaration>& file, const CTypes& types,
            const Among& among) {
  return std::any_of(file.begin(), file.end(), [&](const Declaration& one) {
    if (one.body.empty() || !among(one.names[0]) || !one.uses.contains(name) ||
        types.names_declared_in(one).contains(name))
      return false;
    const auto words = words_of(one.body);
    for (size_t i = 1; i < words.size(); ++i) {
      if (words[i].text != name || is_among(words[i - 1].text, ". ->")) continue;
      size_t end = i + 1;
      while (word_at(words, end) == "[") end = closer_of(words, end) + 1;
      if (is_among(word_at(words, end), "= += -= *= /= ++ --") ||
          is_among(words[i - 1].text, "& ++ --") ||
          word_at(words, i - 2).starts_with("cudaMemcpyTo"))
        return true;
    }
    return false;
  });
}

std::vector<Found> find_globals(const std::vector<Declaration>& file, const CTypes& types,
                                const Whereabouts& where, Routine& routine) {
  const std::set<std::string> needed = names_needed_by(routine.name, file, types);
  std::map<std::string, CVariable> variables;
  for (const Declaration& one : file) {
    if (one.kind != Declaration::Kind::other || one.text.starts_with("using")) continue;
    for (const CVariable& variable : types.variables_in(words_of(one.text))) {
      const bool is_fixed = variable.is_const && variable.pointers == 0;
      if (!needed.contains(variable.name) || is_fixed || variable.marks.contains("typedef") ||
          variable.marks.contains("__shared__"))
        continue;
      if (variables[variable.name].value.empty()) variables[variable.name] = variable;
    }
  }
  const auto is_needed = [&](const std::string& name) { return needed.contains(name); };
  std::vector<Found> globals;
  for (auto& [name, variable] : variables) {
    const bool is_preset = !variable.value.empty() && variable.pointers == 0 &&
                           !is_set(name, file, types, [](const std::string&) { return true; });
    if (is_preset || is_one_of(name, where.left_alone)) {
      routine.notes.push_back(fmt::format("the global `{}` keeps its initial value", name));
      continue;
    }
    variable.is_reference = !variable.is_array() && is_set(name, file, types, is_needed);
    globals.push_back({variable, is_on_device(variable)  ? Passing::device_global
                                 : variable.pointers > 0 ? Passing::global_pointer
                                                         : Passing::global});
  }
  return globals;
}

[[noreturn]] void refuse_type(const Found& found, const Routine& routine) {
  const CVariable& variable = found.variable;
  const bool is_global = found.passing >= Passing::global;
  throw UsageError(fmt::format(
      "`{}` needs {}`{}`, of type {}{}, and a task's arguments are numbers and flat arrays of "
      "numbers. Write a function that takes those and calls it, and name that with --function{}",
      routine.name, is_global ? "the global " : "", variable.name, variable.base,
      std::string(variable.pointers, '*'),
      is_global ? fmt::format("; or, if it needs no value, say --leave {}", variable.name)
                : ". If the type is a typedef, give its header's folder with -I"));
}

std::string as_extent(const std::string& text, const CTypes& types) {
  Edits edits(text);
  for (const Token& token : words_of(text)) {
    const auto constant = types.constants().find(token.text);
    if (is_identifier(token.text)) {
      edits.replace(token.text, constant == types.constants().end()
                                    ? argument_name(token.text)
                                    : std::to_string(constant->second));
    }
  }
  return Expression::parse(edits.result()) ? edits.result() : kOpen;
}

// One that is written, or lies on the device, becomes an array of one element.
Parameter as_scalar(Parameter parameter, const CVariable& variable) {
  const bool is_written = variable.is_reference && !variable.is_const;
  if (!is_written && parameter.passing != Passing::device_global) {
    if (parameter.is_global() && parse_number(variable.value)) parameter.value = variable.value;
    return parameter;
  }
  parameter.role = is_written ? Role::inout : Role::in;
  parameter.shape = {"1"};
  if (parameter.passing == Passing::result) parameter.role = Role::out;
  if (parameter.passing == Passing::directly) parameter.passing = Passing::one_element;
  return parameter;
}

Parameter parameter_for(const Found& found, const ArrayUse& use, const CTypes& types,
                        const Routine& routine) {
  const CVariable& variable = found.variable;
  Parameter parameter{argument_name(variable.name), variable.name, found.passing};
  if (found.passing == Passing::stream) return parameter;
  const auto element = element_of(variable);
  if (!element || variable.name.empty() || variable.pointers + (variable.is_vector ? 1 : 0) > 1 ||
      (!variable.is_array() && (element->lanes > 1 || is_16_bit(element->type))) ||
      (variable.pointers > 0 && found.passing == Passing::device_global))
    refuse_type(found, routine);
  parameter.type = element->type;
  if (!variable.is_array()) return as_scalar(parameter, variable);
  parameter.role = variable.is_const ? Role::in : use.role();
  std::vector<std::string> extents = variable.extents;
  if (variable.pointers > 0 || variable.is_vector) extents.insert(extents.begin(), "");
  parameter.shape = extents[0].empty() ? use.shape() : std::vector{as_extent(extents[0], types)};
  if (parameter.shape.empty()) parameter.shape = {kOpen};
  std::string inner;
  for (size_t i = 1; i < extents.size(); ++i) {
    parameter.shape.push_back(as_extent(extents[i], types));
    inner += "[" + parameter.shape.back() + "]";
  }
  if (element->lanes > 1) parameter.shape.push_back(std::to_string(element->lanes));
  if (variable.is_vector) {
    if (found.passing != Passing::directly) refuse_type(found, routine);
    parameter.passing = Passing::container;
    parameter.detail = variable.base;
  } else {
    parameter.detail = variable.base + (inner.empty() ? "*" : " (*)" + inner);
  }
  return parameter;
}

void enter(const CVariable& variable, IndexScope& scope) {
  scope.bounds.erase(variable.name);
  scope.pointers.erase(variable.name);
  if (variable.is_vector)
    scope.bounds[variable.name + ".size"] = Bound::size(variable.name + "_size");
  if (variable.is_array()) {
    scope.pointers[variable.name] = {variable.name};
  } else if (const auto element = element_of(variable); element && !is_float(element->type)) {
    scope.bounds[variable.name] = Bound::size(argument_name(variable.name));
  }
}

}  // namespace

void read_c_parameters(const Declaration& function, const std::vector<Declaration>& file,
                       const CTypes& types, const Whereabouts& where, Routine& routine) {
  const std::vector<Found> globals = find_globals(file, types, where, routine);
  IndexScope everywhere;
  for (const auto& [name, value] : types.constants())
    everywhere.bounds[name] = Bound::number(value);
  for (const Found& global : globals) enter(global.variable, everywhere);
  IndexScope at_entry = everywhere;
  std::vector<Found> all;
  for (const CVariable& variable : types.parameters_of(function)) {
    enter(variable, at_entry);
    all.push_back(
        {variable, variable.base == "cudaStream_t" ? Passing::stream : Passing::directly});
  }
  CVariable result = types.result_of(function);
  if (routine.kind == SourceKind::cuda && is_among(result.base, "float double")) {
    routine.notes.emplace_back(
        "what the launcher returns is not checked: if it is a result, write it to a device array");
  }
  if (result.base != "void" && routine.kind != SourceKind::cuda) {
    result.name = at_entry.pointers.contains("result") ? "returned" : "result";
    result.is_reference = true;
    result.is_const = false;
    if (result.is_array()) refuse_type({result, Passing::result}, routine);
    all.push_back({result, Passing::result});
  }
  all.insert(all.end(), globals.begin(), globals.end());
  auto uses = find_array_uses(function, file, types, everywhere, at_entry);
  for (const Found& found : all) {
    routine.parameters.push_back(parameter_for(found, uses[found.variable.name], types, routine));
  }
}

}  // namespace hone
