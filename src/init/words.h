#pragma once

// Runs of tokens, with operators and numbers in one piece, and edits to the text under them.

#include <map>
#include <span>
#include <string>

#include "task/tokens.h"

namespace hone {

using Words = std::span<const Token>;

// As tokenize, but `<=`, `++`, `->` and `1.5e-3f` are one token each.
std::vector<Token> words_of(std::string_view source);
// The same, with the body of each #define in place of its line.
std::vector<Token> words_with_macros(std::string_view source);

// Empty beyond either end.
inline std::string_view word_at(Words words, size_t index) {
  return index < words.size() ? words[index].text : "";
}

// The index of the bracket that closes the one at `open`, or words.size().
size_t closer_of(Words words, size_t open);
Words inside(Words words, size_t open);
// The first index from `from` on of `mark` outside all brackets, or words.size().
size_t find_outside_brackets(Words words, std::string_view mark, size_t from = 0);
std::vector<Words> split_at(Words words, std::string_view mark);
bool has_word(Words words, std::string_view word);
// With the spacing of the source.
std::string_view text_of(Words words);

// True if `word` is one of those in `list`, which spaces separate.
bool is_among(std::string_view word, std::string_view list);

// Replacements for parts of one text, which must not overlap.
class Edits {
 public:
  explicit Edits(std::string_view source) : source_(source) {}

  void replace(std::string_view part, std::string replacement);
  std::string result() const;

 private:
  std::string_view source_;
  std::map<size_t, std::pair<size_t, std::string>> edits_;  // by offset: length and replacement
};

}  // namespace hone
