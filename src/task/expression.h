#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "util/error.h"

namespace hone {

using Integers = std::map<std::string, int64_t, std::less<>>;

// Integer arithmetic with C's operators and precedence, plus min, max, cdiv and is_pow2, in checked
// 64 bits.
class Expression {
 public:
  static Result<Expression> parse(std::string_view text);

  Result<int64_t> evaluate(const Integers& values) const;
  // As a condition. One that has no value does not hold.
  bool holds(const Integers& values) const { return evaluate(values).value_or(0) != 0; }
  std::set<std::string> names() const;
  // These have no text: the operands of its outermost `&&`s, and all its subexpressions.
  std::vector<Expression> conditions() const;
  std::vector<Expression> parts() const;
  const std::string& text() const { return text_; }

  struct Node;

 private:
  std::vector<Expression> operands() const;

  std::string text_;
  std::shared_ptr<const Node> root_;
};

}  // namespace hone
