#pragma once

#include <map>
#include <string>

#include "task/tokens.h"

namespace hone {

// A source's tokens, with replacements that leave its comments and layout alone.
class Rewriter {
 public:
  // With `words`, a #define is read like other code. Other directives are always one token.
  enum class Macros { whole, words };

  Rewriter(std::string_view source, Macros macros);

  const std::vector<Token>& tokens() const { return tokens_; }
  // Empty outside the file, at either end.
  std::string_view word(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }
  // The index of the first of these words from `index` on, or the number of tokens.
  size_t find(size_t index, std::initializer_list<std::string_view> words) const;

  // Both ends are included. Replacements must not overlap.
  void replace(size_t first, size_t last, std::string text);
  void replace(size_t index, std::string text) { replace(index, index, std::move(text)); }
  std::string result() const;

 private:
  std::string_view source_;
  std::vector<Token> tokens_;
  std::map<size_t, std::pair<size_t, std::string>> replacements_;  // by first token
};

}  // namespace hone
