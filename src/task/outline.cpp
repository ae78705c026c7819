#include "task/outline.h"

#include <array>

#include "util/text.h"

namespace hone {
namespace {

// Parentheses after these hold no parameters.
constexpr std::array kAttributes = {"__launch_bounds__", "__attribute__", "__align__",
                                    "alignas",           "__declspec",    "decltype",
                                    "__cluster_dims__",  "__maxnreg__",   "static_assert"};
constexpr std::array kAfterAName = {"=", ";", ",", "[", "{", ":"};

std::string_view spanning(const Token& first, const Token& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) {
    for (const Token& token : tokenize(source)) {
      if (token.is_directive()) {
        add_macro(token);
      } else {
        tokens_.push_back(token);
      }
    }
    while (at_ < tokens_.size()) {
      if (!skip_scope_mark()) add_declaration();
    }
    std::stable_sort(found_.begin(), found_.end(), [](const auto& left, const auto& right) {
      return left.first_line < right.first_line;
    });
  }

  std::vector<Declaration> take() { return std::move(found_); }

 private:
  std::string_view word(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }

  void keep(Declaration declaration, const Token& first, const Token& last) {
    declaration.text = spanning(first, last);
    declaration.first_line = first.line;
    declaration.last_line = last.line + std::count(last.text.begin(), last.text.end(), '\n');
    declaration.uses = identifiers_in(declaration.text);
    found_.push_back(std::move(declaration));
  }

  void add_macro(const Token& directive) {
    const std::vector<Token> words = tokenize(directive.text.substr(1));
    if (words.size() < 2 || words[0].text != "define") return;
    keep({Declaration::Kind::macro, {std::string(words[1].text)}}, directive, directive);
  }

  // What opens or closes a namespace or a linkage block.
  bool skip_scope_mark() {
    size_t end = at_ + (word(at_) == "inline" ? 1 : 0);
    if (word(end) == "namespace") {
      while (is_identifier(word(end)) || word(end) == "::") ++end;
    } else if (word(end) == "extern" && word(end + 1).starts_with('"')) {
      end += 2;
    } else if (word(at_) == "}" || word(at_) == ";") {
      ++at_;
      return true;
    }
    if (word(end) != "{") return false;
    at_ = end + 1;
    return true;
  }

  void skip_template_parameters() {
    for (int64_t depth = 0; ++at_ < tokens_.size();) {
      if (word(at_) == "(") at_ = closing_bracket(tokens_, at_);
      depth += word(at_) == "<" ? 1 : word(at_) == ">" ? -1 : word(at_) == ">>>" ? -3 : 0;
      if (depth <= 0) return;
    }
  }

  void read_parameters(Declaration& declaration, std::string_view name) {
    const size_t close = closing_bracket(tokens_, at_);
    declaration = {Declaration::Kind::prototype, {std::string(name)}};
    if (close > at_ + 1) declaration.parameters = spanning(tokens_[at_ + 1], tokens_[close - 1]);
    at_ = close;
  }

  void read_enumerators(Declaration& declaration) const {
    for (size_t i = at_, close = closing_bracket(tokens_, at_); i < close; ++i) {
      if ((word(i) == "{" || word(i) == ",") && is_identifier(word(i + 1)))
        declaration.names.emplace_back(word(i + 1));
    }
  }

  // Moves to the last token of what it reads.
  void read_part(Declaration& declaration, bool is_enum) {
    const std::string_view name = word(at_);
    if (name == "template") {
      skip_template_parameters();
    } else if (name == "operator") {
      for (at_ += 2; at_ < tokens_.size() && word(at_) != "(";) ++at_;
      if (at_ < tokens_.size()) read_parameters(declaration, name);
    } else if (is_identifier(name) && word(at_ + 1) == "(" && word(at_ + 2) != "*" &&
               !is_one_of(name, kAttributes)) {
      ++at_;
      read_parameters(declaration, name);
    } else if (is_identifier(name) && is_one_of(word(at_ + 1), kAfterAName)) {
      declaration.names.emplace_back(name);
    } else if (name == "{" && is_enum) {
      read_enumerators(declaration);
    }
  }

  void add_declaration() {
    const size_t first = at_;
    Declaration declaration;
    bool in_value = false;
    for (; at_ < tokens_.size() && word(at_) != ";"; ++at_) {
      const bool has_parameters = declaration.kind == Declaration::Kind::prototype;
      if (has_parameters && word(at_) == "{") {
        const Token& open = tokens_[at_];
        at_ = closing_bracket(tokens_, at_);
        declaration.kind = Declaration::Kind::function;
        declaration.body = spanning(open, tokens_[at_]);
        break;
      }
      in_value = word(at_) == "=" || (in_value && word(at_) != ",");
      if (!in_value && !has_parameters)
        read_part(declaration, word(first) == "enum" || word(first + 1) == "enum");
      if (word(at_) == "(" || word(at_) == "[" || word(at_) == "{")
        at_ = closing_bracket(tokens_, at_);
    }
    keep(std::move(declaration), tokens_[first], tokens_[std::min(at_++, tokens_.size() - 1)]);
  }

  std::vector<Token> tokens_;
  size_t at_ = 0;
  std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> outline(std::string_view source) { return Scanner(source).take(); }

std::set<std::string> identifiers_in(std::string_view source) {
  std::set<std::string> names;
  const std::string plain = replace_all(source, "#", " ");
  for (const Token& token : tokenize(plain)) {
    if (is_identifier(token.text)) names.emplace(token.text);
  }
  return names;
}

}  // namespace hone
