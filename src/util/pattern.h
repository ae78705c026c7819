#pragma once

#include <regex.h>

#include <memory>
#include <string>

#include "util/error.h"

namespace hone {

// A POSIX extended regular expression, as `grep -E` takes it. std::regex recurses on each
// character, so a long line would overflow the stack.
class Pattern {
 public:
  static Result<Pattern> parse(const std::string& text);

  // True if a line of `text` holds a match.
  bool found_in(std::string_view text) const;

 private:
  std::shared_ptr<regex_t> compiled_;
};

}  // namespace hone
