#include "init/fortran_names.h"

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kTypes =
    "real integer logical complex character double doubleprecision type class procedure";
constexpr int64_t kDigitsOfFloat = 6;
constexpr int64_t kDigitsOfInt = 9;

std::vector<std::string> texts_in(Words words, size_t open) {
  std::vector<std::string> texts;
  for (const Words part : split_at(inside(words, open), ",")) texts.emplace_back(text_of(part));
  return texts;
}

// Returns the words after the type.
Words read_type(Words words, FortranVariable& variable) {
  variable.type = word_at(words, 0);
  size_t end = 1;
  if (variable.type.starts_with("double")) {
    end = variable.type == "double" ? 2 : 1;
    variable = {word_at(words, 1) == "complex" ? "complex" : "real", "8"};
  } else if (word_at(words, 1) == "*") {
    variable.kind = word_at(words, 2);
    end = word_at(words, 2) == "(" ? closer_of(words, 2) + 1 : 3;
  } else if (word_at(words, 1) == "(") {
    const Words kind = inside(words, 1);
    variable.kind = text_of(kind.subspan(word_at(kind, 1) == "=" ? 2 : 0));
    end = closer_of(words, 1) + 1;
  }
  return words.subspan(std::min(end, words.size()));
}

std::optional<int64_t> evaluate(const std::string& text, const Integers& constants) {
  const auto words = words_of(text);
  const Words argument = inside(words, 1);
  if (word_at(words, 0) == "kind" && !argument.empty()) {
    const std::string_view literal = text_of(argument);
    const size_t suffix = literal.find('_');
    if (suffix != std::string_view::npos)
      return evaluate(std::string(literal.substr(suffix + 1)), constants);
    return contains(literal, "d") ? 8 : 4;
  }
  if (word_at(words, 0).starts_with("selected_")) {
    const auto digits = parse_integer(word_at(argument, word_at(argument, 1) == "=" ? 2 : 0));
    const bool is_real = contains(words[0].text, "real");
    if (!digits || *digits > (is_real ? 15 : 18)) return std::nullopt;
    return *digits > (is_real ? kDigitsOfFloat : kDigitsOfInt) ? 8 : 4;
  }
  const auto value = Expression::parse(text).and_then(
      [&](const Expression& expression) { return expression.evaluate(constants); });
  return value ? std::optional(*value) : std::nullopt;
}

}  // namespace

FortranNames::FortranNames(const FortranUnit& unit) {
  for (const std::string& statement : unit.statements) read(words_of(statement));
  const auto header = words_of(unit.header);
  for (size_t i = 0; unit.kind == "function" && header[i].text != "function"; ++i) {
    if (!is_among(header[i].text, kTypes)) continue;
    read_type(Words(header).subspan(i), variables[result_name_of(unit)]);
    break;
  }
}

void FortranNames::read(Words words) {
  const std::string_view first = word_at(words, 0);
  const size_t colons = find_outside_brackets(words, "::");
  if (colons == words.size() && find_outside_brackets(words, "=") < words.size()) return;
  if (first == "common") return read_common(words);
  if (first == "parameter") return read_entities(inside(words, 1), {.attributes = {"parameter"}});
  if (first == "implicit") {
    for (const Words rule : split_at(words.subspan(1), ",")) read_implicit(rule);
  }
  const bool is_typed = is_among(first, kTypes);
  if (!is_typed && !is_among(first, "dimension intent external allocatable pointer")) return;
  FortranVariable shared;
  Words rest = is_typed ? read_type(words, shared) : words;
  size_t end = find_outside_brackets(rest, "::");
  const bool has_colons = end < rest.size();
  if (!has_colons) end = is_typed ? 0 : first == "intent" ? closer_of(rest, 1) + 1 : 1;
  end = std::min(end, rest.size());
  for (const Words attribute : split_at(rest.first(end), ",")) {
    shared.attributes.emplace(word_at(attribute, 0));
    if (word_at(attribute, 0) == "dimension") shared.extents = texts_in(attribute, 1);
    if (word_at(attribute, 0) == "intent")
      shared.attributes.insert(replace_all(text_of(inside(attribute, 1)), " ", ""));
  }
  read_entities(rest.subspan(end + (has_colons ? 1 : 0)), shared);
}

void FortranNames::read_entities(Words list, const FortranVariable& shared) {
  for (const Words entity : split_at(list, ",")) {
    if (!is_identifier(word_at(entity, 0))) continue;
    FortranVariable& variable = variables[std::string(entity[0].text)];
    if (!shared.type.empty())
      std::tie(variable.type, variable.kind) = std::tie(shared.type, shared.kind);
    if (!shared.extents.empty()) variable.extents = shared.extents;
    if (word_at(entity, 1) == "(") variable.extents = texts_in(entity, 1);
    variable.attributes.insert(shared.attributes.begin(), shared.attributes.end());
    if (const size_t equals = find_outside_brackets(entity, "="); equals < entity.size())
      variable.value = text_of(entity.subspan(equals + 1));
  }
}

// common /a/ x, y(3) /b/ z
void FortranNames::read_common(Words words) {
  const auto parts = split_at(words.subspan(1), "/");
  for (size_t i = 0; i < parts.size(); i += 2) {
    read_entities(parts[i], {.attributes = {"common"}});
    for (const Words member : split_at(parts[i], ",")) {
      if (!member.empty())
        common_blocks[std::string(i == 0 ? "" : text_of(parts[i - 1]))].emplace_back(
            member[0].text);
    }
  }
}

// real*8 (a-h, o-z)
void FortranNames::read_implicit(Words rule) {
  size_t open = rule.size();
  while (open > 0 && word_at(rule, open) != "(") --open;
  if (open == 0) return;
  FortranVariable implied;
  read_type(rule.first(open), implied);
  for (const std::string& letters : texts_in(rule, open)) {
    if (letters.empty()) continue;
    for (char letter = letters.front(); letter <= std::min(letters.back(), 'z'); ++letter)
      implicit[letter] = implied;
  }
}

FortranVariable FortranNames::variable(const std::string& name) const {
  FortranVariable found = variables.contains(name) ? variables.at(name) : FortranVariable();
  if (!found.type.empty()) return found;
  found.type = name[0] >= 'i' && name[0] <= 'n' ? "integer" : "real";
  if (const auto rule = implicit.find(name[0]); rule != implicit.end())
    std::tie(found.type, found.kind) = std::tie(rule->second.type, rule->second.kind);
  return found;
}

Integers fortran_constants(const std::vector<const FortranUnit*>& units) {
  Integers constants = {{"real32", 4},   {"real64", 8},   {"int8", 1},      {"int32", 4},
                        {"int64", 8},    {"c_float", 4},  {"c_double", 8},  {"c_int", 4},
                        {"c_long", 8},   {"c_size_t", 8}, {"c_int32_t", 4}, {"c_int64_t", 8},
                        {"c_int8_t", 1}, {"c_bool", 1}};
  std::map<std::string, std::string> values;
  for (const FortranUnit* unit : units) {
    for (const auto& [name, variable] : FortranNames(*unit).variables) {
      if (variable.attributes.contains("parameter")) values[name] = variable.value;
    }
    // use iso_fortran_env, only: wp => real64
    for (const std::string& statement : unit->statements) {
      const auto words = words_of(statement);
      for (size_t i = 2; word_at(words, 0) == "use" && i < words.size(); ++i) {
        if (words[i].text == ">") values[std::string(words[i - 2].text)] = word_at(words, i + 1);
      }
    }
  }
  for (size_t before = 0; before != constants.size();) {
    before = constants.size();
    for (const auto& [name, text] : values) {
      if (const auto value = evaluate(text, constants)) constants[name] = *value;
    }
  }
  return constants;
}

std::optional<ElementType> element_of(const FortranVariable& variable, const Integers& constants) {
  const int64_t kind = variable.kind.empty() ? 4 : evaluate(variable.kind, constants).value_or(0);
  if (variable.attributes.contains("external") || variable.attributes.contains("pointer"))
    return std::nullopt;
  if (variable.type == "real" && (kind == 4 || kind == 8))
    return kind == 4 ? ElementType::f32 : ElementType::f64;
  if (variable.type == "integer" && (kind == 1 || kind == 4 || kind == 8))
    return kind == 1 ? ElementType::i8 : kind == 4 ? ElementType::i32 : ElementType::i64;
  if (variable.type == "logical" && kind == 4) return ElementType::boolean;
  return std::nullopt;
}

std::vector<std::string> dummies_of(const FortranUnit& procedure) {
  const auto words = words_of(procedure.header);
  return texts_in(words, find_outside_brackets(words, procedure.kind) + 2);
}

std::string result_name_of(const FortranUnit& procedure) {
  if (procedure.kind != "function") return "";
  const auto words = words_of(procedure.header);
  const std::string_view named = word_at(words, find_outside_brackets(words, "result") + 2);
  return named.empty() ? procedure.name : std::string(named);
}

}  // namespace hone
