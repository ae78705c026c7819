#include "task/expression.h"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <vector>

#include "task/expression_tree.h"
#include "util/text.h"

namespace hone {

namespace {

using Node = Expression::Node;

// Together these bound every recursion below.
constexpr size_t kMaxLength = 1000;
constexpr int kMaxDepth = 32;

struct Operator {
  std::string_view symbol;
  int precedence;
};

// Longer symbols come before their prefixes.
constexpr std::array<Operator, 13> kOperators{{{"||", 1},
                                               {"&&", 2},
                                               {"==", 3},
                                               {"!=", 3},
                                               {"<=", 4},
                                               {">=", 4},
                                               {"<", 4},
                                               {">", 4},
                                               {"+", 5},
                                               {"-", 5},
                                               {"*", 6},
                                               {"/", 6},
                                               {"%", 6}}};

Node combine(std::string_view word, Node left, Node right) {
  Node node{std::string(word)};
  node.operands.push_back(std::move(left));
  node.operands.push_back(std::move(right));
  return node;
}

// Precedence climbing. The first error empties the input, which unwinds every level.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(trim(text)) {}

  Result<Node> whole() {
    Node root = binary(1, 0);
    if (!rest_.empty()) refuse("an operator (+ - * / %, a comparison, && or ||)");
    if (!error_.empty()) return fail(error_);
    return root;
  }

 private:
  void stop(std::string error) {
    if (error_.empty()) error_ = std::move(error);
    rest_ = {};
  }

  void refuse(std::string_view expected) {
    stop(rest_.empty() ? fmt::format("expected {} at the end", expected)
                       : fmt::format("expected {} at `{}`", expected, shorten(rest_, 20)));
  }

  bool take(std::string_view symbol) {
    if (!rest_.starts_with(symbol)) return false;
    rest_ = trim(rest_.substr(symbol.size()));
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) refuse(fmt::format("`{}`", symbol));
  }

  Node binary(int least_precedence, int depth) {
    Node left = operand(depth);
    while (true) {
      const auto* next = std::find_if(kOperators.begin(), kOperators.end(),
                                      [&](const auto& op) { return rest_.starts_with(op.symbol); });
      if (next == kOperators.end() || next->precedence < least_precedence) return left;
      take(next->symbol);
      Node right = binary(next->precedence + 1, depth);
      left = combine(next->symbol, std::move(left), std::move(right));
    }
  }

  Node operand(int depth) {
    if (depth > kMaxDepth) {
      stop(fmt::format("it is nested deeper than the limit of {}", kMaxDepth));
      return {};
    }
    if (take("-")) return combine("-", {}, operand(depth + 1));
    if (take("!")) return combine("==", {}, operand(depth + 1));
    if (take("(")) {
      Node inner = binary(1, depth + 1);
      expect(")");
      return inner;
    }
    const std::string word(rest_.begin(),
                           std::find_if_not(rest_.begin(), rest_.end(), is_name_character));
    const auto number = parse_integer(word);
    if (!number && !is_identifier(word)) {
      refuse("a name or a 64-bit integer");
      return {};
    }
    take(word);
    if (number) return {"", *number};
    return take("(") ? call(word, depth) : Node{word};
  }

  Node call(const std::string& function, int depth) {
    if (function != "min" && function != "max" && function != "cdiv" && function != "is_pow2") {
      stop(fmt::format("`{}` is no function: there are min, max, cdiv and is_pow2", function));
    }
    Node left = binary(1, depth + 1);
    Node right;
    if (function != "is_pow2") {
      expect(",");
      right = binary(1, depth + 1);
    }
    expect(")");
    return combine(function, std::move(left), std::move(right));
  }

  std::string_view rest_;
  std::string error_;
};

Result<int64_t> divide(std::string_view word, int64_t left, int64_t right) {
  if (right == 0) return fail("it divides by zero");
  if (right == -1 && left == std::numeric_limits<int64_t>::min()) {
    return fail("it overflows 64 bits");
  }
  if (word == "%") return left % right;
  const bool round_up = word == "cdiv" && left % right != 0 && (left < 0) == (right < 0);
  return left / right + (round_up ? 1 : 0);
}

Result<int64_t> apply(std::string_view word, int64_t left, int64_t right) {
  if (word == "/" || word == "%" || word == "cdiv") return divide(word, left, right);
  if (word == "is_pow2") return left > 0 && (left & (left - 1)) == 0;
  if (word == "min") return std::min(left, right);
  if (word == "max") return std::max(left, right);
  if (word == "==") return left == right;
  if (word == "!=") return left != right;
  if (word == "<") return left < right;
  if (word == "<=") return left <= right;
  if (word == ">") return left > right;
  if (word == ">=") return left >= right;
  if (word == "&&" || word == "||") return right != 0;  // the left side did not decide
  int64_t result = 0;
  const bool overflow = word == "+"   ? __builtin_add_overflow(left, right, &result)
                        : word == "-" ? __builtin_sub_overflow(left, right, &result)
                                      : __builtin_mul_overflow(left, right, &result);
  if (overflow) return fail("it overflows 64 bits");
  return result;
}

Result<int64_t> value_of(const Node& node, const Integers& values) {
  if (node.word.empty()) return node.number;
  if (node.operands.empty()) {
    const auto found = values.find(node.word);
    if (found == values.end()) return fail(fmt::format("`{}` has no integer value", node.word));
    return found->second;
  }
  auto left = value_of(node.operands[0], values);
  if (!left) return left;
  if (node.word == "&&" && *left == 0) return 0;
  if (node.word == "||" && *left != 0) return 1;
  auto right = value_of(node.operands[1], values);
  return right ? apply(node.word, *left, *right) : right;
}

void collect_names(const Node& node, std::set<std::string>& names) {
  if (node.operands.empty() && !node.word.empty()) names.insert(node.word);
  for (const Node& operand : node.operands) collect_names(operand, names);
}

}  // namespace

Result<Node> parse_expression_tree(std::string_view text) { return Parser(text).whole(); }

Result<Expression> Expression::parse(std::string_view text) {
  if (text.size() > kMaxLength) {
    return fail(fmt::format("it is longer than the limit of {} characters", kMaxLength));
  }
  auto root = parse_expression_tree(text);
  if (!root) return fail(root.error());
  Expression expression;
  expression.text_ = trim(text);
  expression.root_ = std::make_shared<const Node>(std::move(*root));
  return expression;
}

Result<int64_t> Expression::evaluate(const Integers& values) const {
  return value_of(*root_, values);
}

std::vector<Expression> Expression::operands() const {
  std::vector<Expression> result(root_->operands.size());
  for (size_t i = 0; i < result.size(); ++i) result[i].root_ = {root_, &root_->operands[i]};
  return result;
}

std::vector<Expression> Expression::conditions() const {
  if (root_->word != "&&") return {*this};
  std::vector<Expression> result;
  for (const Expression& operand : operands()) {
    for (Expression& condition : operand.conditions()) result.push_back(std::move(condition));
  }
  return result;
}

std::vector<Expression> Expression::parts() const {
  std::vector<Expression> result = {*this};
  for (size_t i = 0; i < result.size(); ++i) {
    for (Expression& operand : result[i].operands()) result.push_back(std::move(operand));
  }
  return result;
}

std::set<std::string> Expression::names() const {
  std::set<std::string> names;
  collect_names(*root_, names);
  return names;
}

}  // namespace hone
