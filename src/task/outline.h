#pragma once

// What a C, C++ or CUDA file declares at file and namespace scope. It reads every branch of an #if,
// and takes a class as a whole.

#include <set>
#include <string>

#include "task/tokens.h"

namespace hone {

// Its views are into the source.
struct Declaration {
  enum class Kind { function, prototype, macro, other };

  Kind kind = Kind::other;
  std::vector<std::string> names = {};  // without qualifiers; a function or a macro has one
  std::string_view text = {};
  size_t first_line = 0;
  size_t last_line = 0;
  std::string_view parameters = {};  // of a function or a prototype, without the parentheses
  std::string_view body = {};        // of a function, with its braces
  std::set<std::string> uses = {};   // every identifier in it

  // What stands before the body.
  std::string_view head() const { return text.substr(0, text.size() - body.size()); }
};

// In the order of the file.
std::vector<Declaration> outline(std::string_view source);

// Those in directives too.
std::set<std::string> identifiers_in(std::string_view source);

}  // namespace hone
