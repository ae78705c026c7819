#include "export/formula.h"

#include <fmt/format.h>

#include <array>

#include "export/names.h"
#include "util/text.h"

namespace hone {
namespace {

struct Spelling {
  std::string_view symbol;
  int precedence;  // 0 for a function
  std::string_view cpp;
  std::string_view python;
};

// Longer symbols come before their prefixes.
constexpr std::array<Spelling, 17> kSpellings{{
    {"||", 1, "({} != 0 || {} != 0)", "(1 if {} != 0 or {} != 0 else 0)"},
    {"&&", 2, "({} != 0 && {} != 0)", "(1 if {} != 0 and {} != 0 else 0)"},
    {"==", 3, "({} == {})", "(1 if {} == {} else 0)"},
    {"!=", 3, "({} != {})", "(1 if {} != {} else 0)"},
    {"<=", 4, "({} <= {})", "(1 if {} <= {} else 0)"},
    {">=", 4, "({} >= {})", "(1 if {} >= {} else 0)"},
    {"<", 4, "({} < {})", "(1 if {} < {} else 0)"},
    {">", 4, "({} > {})", "(1 if {} > {} else 0)"},
    {"+", 5, "hone_export::add({}, {})", "({} + {})"},
    {"-", 5, "hone_export::subtract({}, {})", "({} - {})"},
    {"*", 6, "hone_export::multiply({}, {})", "({} * {})"},
    {"/", 6, "hone_export::divide({}, {})", "_divide({}, {})"},
    {"%", 6, "hone_export::modulo({}, {})", "_modulo({}, {})"},
    {"min", 0, "hone_export::least({}, {})", "torch.sym_min({}, {})"},
    {"max", 0, "hone_export::most({}, {})", "torch.sym_max({}, {})"},
    {"cdiv", 0, "hone_export::cdiv({}, {})", "(-(-{} // {}))"},
    {"is_pow2", 0, "hone_export::is_pow2({})", "_is_pow2({})"},
}};

class Translator {
 public:
  Translator(std::string_view text, Dialect dialect) : rest_(trim(text)), dialect_(dialect) {}

  std::string binary(int least_precedence = 1) {
    std::string left = operand();
    for (const Spelling* next = spelling_at(rest_);
         next != nullptr && next->precedence >= least_precedence; next = spelling_at(rest_)) {
      take(next->symbol);
      left = spell(next->symbol, left, binary(next->precedence + 1));
    }
    return left;
  }

 private:
  static const Spelling* spelling_at(std::string_view text) {
    const auto* found = std::find_if(kSpellings.begin(), kSpellings.end(),
                                     [&](const auto& one) { return text.starts_with(one.symbol); });
    return found == kSpellings.end() ? nullptr : found;
  }

  std::string spell(std::string_view symbol, const std::string& left,
                    const std::string& right) const {
    const Spelling& spelling = *spelling_at(symbol);
    return fmt::format(fmt::runtime(dialect_ == Dialect::cpp ? spelling.cpp : spelling.python),
                       left, right);
  }

  bool take(std::string_view symbol) {
    if (!rest_.starts_with(symbol)) return false;
    rest_ = trim(rest_.substr(symbol.size()));
    return true;
  }

  std::string operand() {
    if (take("-")) return spell("-", "0", operand());
    if (take("!")) return spell("==", operand(), "0");
    const std::string word(rest_.begin(),
                           std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
    take(word);
    if (const auto number = parse_integer(word)) return std::to_string(*number);
    if (!take("(")) return dialect_ == Dialect::python ? python_name(word) : word;
    const std::string first = binary();
    const std::string second = take(",") ? binary() : "";
    take(")");
    return word.empty() ? first : spell(word, first, second);
  }

  std::string_view rest_;
  Dialect dialect_;
};

}  // namespace

std::string formula(std::string_view expression, Dialect dialect) {
  return Translator(expression, dialect).binary();
}

}  // namespace hone
