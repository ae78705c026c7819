#include <fmt/format.h>

#include "init/wrappers.h"
#include "util/text.h"

namespace hone {
namespace {

// A line may have 132 characters.
std::string as_list(const std::vector<std::string>& names) {
  constexpr size_t kWidth = 60;
  std::string text;
  for (const std::string& name : names) {
    if (!text.empty()) text += text.size() - (text.rfind('\n') + 1) > kWidth ? ", &\n    " : ", ";
    text += name;
  }
  return text;
}

std::string type_of(const Parameter& parameter, const Routine& routine) {
  if (task_type(parameter, routine) == ElementType::real) return "real(HONE_KIND)";
  const char* name = is_float(parameter.type)                 ? "real"
                     : parameter.type == ElementType::boolean ? "logical"
                                                              : "integer";
  return fmt::format("{}({})", name, size_of(parameter.type));
}

std::string dimensions_of(const Parameter& parameter) {
  return "(" + join({parameter.shape.rbegin(), parameter.shape.rend()}, ", ") + ")";
}

struct Parts {
  std::string uses;
  std::string scalars;  // they come first, since the arrays' sizes name them
  std::string arrays;
  std::string before;
  std::string after;
  std::vector<std::string> arguments;
};

// The routine gets a variable of its own kind for a logical, and for a scalar of the other real.
void pass(const Parameter& parameter, const Routine& routine, Parts& parts) {
  const std::string& name = parameter.name;
  const bool is_element =
      parameter.passing == Passing::one_element || parameter.passing == Passing::global_element;
  const std::string given = name + (is_element ? "(1)" : "");
  const bool is_logical = parameter.type == ElementType::boolean;
  const bool is_converted = is_logical || (is_float(parameter.type) && !parameter.is_array() &&
                                           parameter.type != real_type_of(routine));
  if (!parameter.is_global() && !is_converted) return parts.arguments.push_back(given);
  const std::string alias = fortran_alias(parameter.own_name);
  if (!parameter.is_global()) {
    parts.arrays += fmt::format(
        "  {} :: {}{}\n", is_logical ? "logical" : fmt::format("real({})", size_of(parameter.type)),
        alias, parameter.is_array() && !is_element ? dimensions_of(parameter) : "");
    parts.arguments.push_back(alias);
  } else if (!parameter.detail.empty()) {
    parts.uses +=
        fmt::format("  use {}, only: {} => {}\n", parameter.detail, alias, parameter.own_name);
  }
  if (parameter.role != Role::out) parts.before += fmt::format("  {} = {}\n", alias, given);
  if (parameter.is_written()) parts.after += fmt::format("  {} = {}\n", given, alias);
}

}  // namespace

std::string fortran_alias(const std::string& name) { return "own_" + name; }

std::string fortran_wrapper(const Routine& routine) {
  Parts parts;
  std::vector<std::string> names;
  std::string start = "call ";
  if (!routine.callee.empty())
    parts.uses = fmt::format("  use {}, only: {}\n", routine.callee, routine.name);
  for (const Parameter& parameter : routine.parameters) {
    names.push_back(parameter.name);
    const std::string type = type_of(parameter, routine);
    if (parameter.is_array()) {
      const bool needs_shape = parameter.passing == Passing::container || parameter.is_global() ||
                               parameter.passing == Passing::result ||
                               parameter.type == ElementType::boolean;
      parts.arrays += fmt::format("  {} :: {}{}\n", type, parameter.name,
                                  needs_shape ? dimensions_of(parameter) : "(*)");
    } else {
      parts.scalars += fmt::format("  {}, value :: {}\n", type, parameter.name);
    }
    if (parameter.passing == Passing::result) {
      start = parameter.name + " = ";
      if (routine.callee.empty()) {
        parts.arrays +=
            fmt::format("  {}, external :: {}\n",
                        parameter.type == ElementType::boolean ? "logical" : type, routine.name);
      }
    } else if (parameter.passing != Passing::size_only) {
      pass(parameter, routine, parts);
    }
  }
  return fmt::format(
      "subroutine reference({}) bind(c)\n{}  implicit none\n{}{}{}{}  {}{}({})\n{}end subroutine "
      "reference\n",
      as_list(names), parts.uses, parts.scalars, parts.arrays, routine.common_blocks, parts.before,
      start, routine.name, as_list(parts.arguments), parts.after);
}

}  // namespace hone
