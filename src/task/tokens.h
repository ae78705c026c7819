#pragma once

// C, C++ and CUDA as words and marks, without a preprocessor. A real parser needs the user's
// headers and flags, and a compiler's library on the user's machine.

#include <string_view>
#include <vector>

namespace hone {

struct Token {
  std::string_view text;  // a part of the source
  size_t line = 0;        // from 1

  // A whole preprocessor line is one token, with its continuations.
  bool is_directive() const { return text.starts_with('#'); }
};

// Comments are left out. A literal is one token, and so are `::`, `<<<` and `>>>`.
std::vector<Token> tokenize(std::string_view source);

// The index of the bracket that closes the one at `open`, or of the last token if none does.
size_t closing_bracket(const std::vector<Token>& tokens, size_t open);

}  // namespace hone
