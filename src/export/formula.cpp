#include "export/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "export/names.h"
#include "task/expression_tree.h"

namespace hone {
namespace {

struct Spelling {
  std::string_view symbol;
  std::string_view cpp;
  std::string_view python;
};

constexpr std::array<Spelling, 17> kSpellings{{
    {"||", "({} != 0 || {} != 0)", "(1 if {} != 0 or {} != 0 else 0)"},
    {"&&", "({} != 0 && {} != 0)", "(1 if {} != 0 and {} != 0 else 0)"},
    {"==", "({} == {})", "(1 if {} == {} else 0)"},
    {"!=", "({} != {})", "(1 if {} != {} else 0)"},
    {"<=", "({} <= {})", "(1 if {} <= {} else 0)"},
    {">=", "({} >= {})", "(1 if {} >= {} else 0)"},
    {"<", "({} < {})", "(1 if {} < {} else 0)"},
    {">", "({} > {})", "(1 if {} > {} else 0)"},
    {"+", "hone_export::add({}, {})", "({} + {})"},
    {"-", "hone_export::subtract({}, {})", "({} - {})"},
    {"*", "hone_export::multiply({}, {})", "({} * {})"},
    {"/", "hone_export::divide({}, {})", "_divide({}, {})"},
    {"%", "hone_export::modulo({}, {})", "_modulo({}, {})"},
    {"min", "hone_export::least({}, {})", "torch.sym_min({}, {})"},
    {"max", "hone_export::most({}, {})", "torch.sym_max({}, {})"},
    {"cdiv", "hone_export::cdiv({}, {})", "(-(-{} // {}))"},
    {"is_pow2", "hone_export::is_pow2({})", "_is_pow2({})"},
}};

std::string spelled(const Expression::Node& node, Dialect dialect) {
  if (node.word.empty()) return std::to_string(node.number);
  if (node.operands.empty()) return dialect == Dialect::python ? python_name(node.word) : node.word;
  const Spelling& spelling =
      *std::find_if(kSpellings.begin(), kSpellings.end(),
                    [&](const Spelling& one) { return one.symbol == node.word; });
  return fmt::format(fmt::runtime(dialect == Dialect::cpp ? spelling.cpp : spelling.python),
                     spelled(node.operands.front(), dialect),
                     node.operands.size() > 1 ? spelled(node.operands[1], dialect) : "");
}

}  // namespace

std::string formula(std::string_view expression, Dialect dialect) {
  return spelled(parse_expression_tree(expression).value(), dialect);
}

}  // namespace hone
