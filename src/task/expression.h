#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "util/error.h"

namespace hone {

using Integers = std::map<std::string, int64_t, std::less<>>;

// Integer arithmetic with C's operators and precedence, plus min, max and cdiv, in checked 64 bits.
class Expression {
 public:
  static Result<Expression> parse(std::string_view text);

  Result<int64_t> evaluate(const Integers& values) const;
  std::set<std::string> names() const;
  const std::string& text() const { return text_; }

  struct Node;

 private:
  std::string text_;
  std::shared_ptr<const Node> root_;
};

}  // namespace hone
