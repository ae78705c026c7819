#include "compile/fortran_signature.h"

#include <fmt/format.h>

#include "task/tokens.h"
#include "util/text.h"

namespace hone {
namespace {

struct Dummy {
  std::string_view name = {};
  std::string_view type = {};  // empty if it is none of kFortranTypes
  bool by_reference = false;
};

const std::map<std::string_view, std::string_view> kFortranTypes = {
    {"float", "real(4)"},      {"double", "real(8)"},   {"char", "integer(1)"},
    {"int8_t", "integer(1)"},  {"short", "integer(2)"}, {"int", "integer(4)"},
    {"int32_t", "integer(4)"}, {"long", "integer(8)"},  {"int64_t", "integer(8)"},
    {"_Bool", "logical(1)"}};

std::string fortran_type(ElementType type) {
  return fmt::format("{}({})",
                     is_float(type)                 ? "real"
                     : type == ElementType::boolean ? "logical"
                                                    : "integer",
                     size_of(type));
}

std::optional<std::vector<Dummy>> dummies_of_reference(std::string_view prototypes) {
  const size_t start = prototypes.find("void reference (");
  if (start == std::string_view::npos) return std::nullopt;
  std::vector<Dummy> dummies;
  Dummy dummy;
  for (const Token& token : tokenize(prototypes.substr(prototypes.find('(', start) + 1))) {
    if (token.text == "," || token.text == ")") {
      if (!dummy.name.empty()) dummies.push_back(std::exchange(dummy, {}));
      if (token.text == ")") break;
    } else if (token.text == "*") {
      dummy.by_reference = true;
    } else if (dummy.type.empty() && kFortranTypes.contains(token.text)) {
      dummy.type = kFortranTypes.at(token.text);
    } else {
      dummy.name = token.text;
    }
  }
  return dummies;
}

bool can_hold(const Dummy& dummy, ElementType type) {
  return dummy.type.empty() || dummy.type == fortran_type(type) ||
         (type == ElementType::boolean && dummy.type == "integer(1)");
}

}  // namespace

std::optional<std::string> fortran_signature_problem(const Task& task, ElementType real,
                                                     std::string_view prototypes) {
  const auto dummies = dummies_of_reference(prototypes);
  if (!dummies || dummies->size() != task.arguments.size()) {
    std::vector<std::string> names;
    names.reserve(task.arguments.size());
    for (const Argument& argument : task.arguments) names.push_back(argument.name);
    return fmt::format("it must define `subroutine reference({}) bind(c)`", join(names, ", "));
  }
  for (size_t i = 0; i < dummies->size(); ++i) {
    const Argument& argument = task.arguments[i];
    const Dummy& dummy = (*dummies)[i];
    if (dummy.by_reference == argument.is_array() && can_hold(dummy, resolve(argument.type, real)))
      continue;
    return fmt::format(
        "argument {} of `reference`, `{}`, stands for the task's `{}`: declare it as {}{}", i + 1,
        dummy.name, argument.name,
        argument.type == ElementType::real ? "real(HONE_KIND)" : fortran_type(argument.type),
        argument.is_array() ? ", an array" : ", value");
  }
  return std::nullopt;
}

}  // namespace hone
