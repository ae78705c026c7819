#include "init/c_types.h"

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kBuiltIn =
    "void bool _Bool char short int long float double signed unsigned _Complex complex auto";
constexpr std::string_view kMarks =
    "static extern typedef inline volatile register restrict __restrict __restrict__ struct enum "
    "class union typename thread_local __host__ __device__ __global__ __constant__ __shared__ "
    "__managed__ __forceinline__ __inline__ std";

constexpr std::array<std::pair<ElementType, std::string_view>, 11> kSpellings = {
    {{ElementType::f64, "double"},
     {ElementType::f32, "float"},
     {ElementType::f16, "half __half"},
     {ElementType::bf16, "nv_bfloat16 __nv_bfloat16"},
     {ElementType::boolean, "bool _Bool"},
     {ElementType::i8, "char signed-char int8_t"},
     {ElementType::u8, "unsigned-char uint8_t uchar"},
     {ElementType::i32, "int signed signed-int int32_t"},
     {ElementType::u32, "unsigned unsigned-int uint32_t uint"},
     {ElementType::i64, "long long-int long-long long-long-int int64_t ptrdiff_t ssize_t"},
     {ElementType::u64,
      "unsigned-long unsigned-long-int unsigned-long-long unsigned-long-long-int uint64_t "
      "size_t"}}};

size_t closing_angle(Words words, size_t open) {
  int depth = 0;
  for (size_t i = open; i < words.size(); ++i) {
    depth += words[i].text == "<" ? 1 : words[i].text == ">" ? -1 : words[i].text == ">>>" ? -3 : 0;
    if (depth <= 0) return i;
  }
  return words.size();
}

// Moves to the last word of what it reads.
void read_mark(Words words, size_t& at, CVariable& variable) {
  const std::string_view word = words[at].text;
  if (word == "*") ++variable.pointers;
  if (word == "&" || word == "&&") variable.is_reference = true;
  if (word == "::" && variable.name.empty()) variable.base.clear();
  if (word == "<" && !(variable.is_vector && variable.base.empty())) at = closing_angle(words, at);
  if (word == "[") variable.extents.emplace_back(text_of(inside(words, at)));
  if (word == "(" && !variable.name.empty()) variable.base = "function";
  if (word == "{" && variable.base.empty()) variable.base = "struct";
  if (word == "{" && !variable.name.empty()) variable.value = text_of(inside(words, at));
  if (word == "[" || word == "{" || (word == "(" && !variable.name.empty()))
    at = closer_of(words, at);
  if (word == "=") {
    const size_t end =
        std::min(find_outside_brackets(words, ",", at), find_outside_brackets(words, ";", at));
    variable.value = text_of(words.subspan(at + 1, end - at - 1));
    at = end - 1;
  }
}

}  // namespace

std::optional<CElement> element_of(const CVariable& variable) {
  std::string base = replace_all(variable.base, " ", "-");
  int lanes = 1;
  if (is_among(base, "float2 float3 float4 double2 double3 double4 int2 int3 int4 uchar4")) {
    lanes = base.back() - '0';
    base.pop_back();
  }
  for (const auto& [type, spellings] : kSpellings) {
    if (is_among(base, spellings)) return CElement{type, lanes};
  }
  return std::nullopt;
}

CTypes::CTypes(const std::vector<Declaration>& declarations) {
  for (const Declaration& declaration : declarations) {
    if (declaration.kind != Declaration::Kind::other) continue;
    const auto words = words_of(declaration.text);
    if (word_at(words, 0) == "using" && word_at(words, 2) == "=") {
      add_alias(std::string(words[1].text), text_of(Words(words).subspan(3)));
    } else if (word_at(words, 0) == "enum") {
      for (const Words item : split_at(inside(words, find_outside_brackets(words, "{")), ",")) {
        if (word_at(item, 1) == "=")
          note_constant(std::string(item[0].text), text_of(item.subspan(2)));
      }
    }
    for (CVariable& variable : variables_in(words)) {
      if (variable.marks.erase("typedef") > 0) aliases_[variable.name] = variable;
      const auto element = element_of(variable);
      if (variable.is_const && element && !is_float(element->type))
        note_constant(variable.name, variable.value);
    }
  }
}

void CTypes::note_constant(const std::string& name, std::string_view value) {
  const auto number = Expression::parse(value).and_then(
      [&](const Expression& expression) { return expression.evaluate(constants_); });
  if (number) constants_[name] = *number;
}

void CTypes::add_alias(const std::string& name, std::string_view type) {
  const auto variables = variables_in(words_of(type));
  if (!variables.empty()) aliases_[name] = variables.front();
}

bool CTypes::names_a_type(std::string_view word) const {
  return is_among(word, kBuiltIn) || aliases_.contains(word) ||
         element_of({.base = std::string(word)}).has_value();
}

void CTypes::read_word(Words words, size_t& at, CVariable& variable) const {
  const std::string word(words[at].text);
  if (is_among(word, "__attribute__ __align__ alignas __launch_bounds__")) {
    at = closer_of(words, at + 1);
  } else if (word == "template") {
    at = closing_angle(words, at + 1);
  } else if (word == "const" || word == "constexpr") {
    variable.is_const |= variable.pointers == 0;
  } else if (is_among(word, kMarks)) {
    variable.marks.insert(word);
  } else if (word == "vector" && word_at(words, at + 1) == "<" && !variable.is_vector) {
    variable.is_vector = true;
  } else if (is_among(word, kBuiltIn)) {
    variable.base += (variable.base.empty() ? "" : " ") + word;
  } else if (!variable.base.empty()) {
    variable.name = word;
  } else if (const auto alias = aliases_.find(word); alias != aliases_.end()) {
    variable.base = alias->second.base;
    variable.pointers = alias->second.pointers;
    variable.extents = alias->second.extents;
    variable.is_const |= alias->second.is_const;
    variable.is_vector |= alias->second.is_vector;
  } else {
    variable.base = word;
  }
}

std::vector<CVariable> CTypes::variables_in(Words declaration) const {
  std::vector<CVariable> variables;
  CVariable variable;
  CVariable shared;  // what stands before the first declarator
  const auto finish = [&] {
    // The extents of a typedef are the inner ones.
    std::rotate(variable.extents.begin(), variable.extents.begin() + std::ssize(shared.extents),
                variable.extents.end());
    if (!variable.base.empty()) variables.push_back(variable);
    variable = shared;
  };
  bool in_declarators = false;
  for (size_t at = 0; at < declaration.size(); ++at) {
    const std::string_view word = declaration[at].text;
    if (word == ",") {
      finish();
    } else if (is_identifier(word)) {
      read_word(declaration, at, variable);
    } else {
      read_mark(declaration, at, variable);
    }
    in_declarators |= !variable.name.empty() || is_among(word, "* & (");
    if (!in_declarators) shared = variable;
  }
  finish();
  return variables;
}

std::vector<CVariable> CTypes::parameters_of(const Declaration& function) const {
  std::vector<CVariable> parameters;
  const auto words = words_of(function.parameters);
  for (const Words part : split_at(words, ",")) {
    const auto found = variables_in(part);
    if (!found.empty() && text_of(part) != "void") parameters.push_back(found.front());
  }
  return parameters;
}

CVariable CTypes::result_of(const Declaration& function) const {
  const auto words = words_of(function.head());
  size_t end = 0;
  while (end < words.size() &&
         (words[end].text != function.names[0] || word_at(words, end + 1) != "("))
    ++end;
  const auto found = variables_in(Words(words).first(end));
  return found.empty() ? CVariable{.base = "void"} : found.front();
}

std::set<std::string> CTypes::names_declared_in(const Declaration& function) const {
  std::set<std::string> names;
  for (const CVariable& parameter : parameters_of(function)) names.insert(parameter.name);
  const auto body = words_of(function.body);
  for (size_t i = 1; i < body.size(); ++i) {
    const bool starts = is_among(body[i - 1].text, "{ } ; const static constexpr __shared__") ||
                        word_at(body, i - 2) == "for";
    if (!starts || !names_a_type(body[i].text)) continue;
    const size_t end = find_outside_brackets(body, ";", i);
    for (const CVariable& local : variables_in(Words(body).subspan(i, end - i)))
      names.insert(local.name);
  }
  return names;
}

}  // namespace hone
