#pragma once

// For those who translate an expression.

#include "task/expression.h"

namespace hone {

// With no operands, `word` is a name, or empty for `number`. Otherwise it is the operator.
struct Expression::Node {
  std::string word;
  int64_t number = 0;
  std::vector<Node> operands = {};
};

Result<Expression::Node> parse_expression_tree(std::string_view text);

}  // namespace hone
