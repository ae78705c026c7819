#include "init/index_bound.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

// Beyond these a subscript is not plain, and products could overflow.
constexpr int64_t kLargestCoefficient = int64_t{1} << 30;
constexpr size_t kMostWords = 200;
constexpr size_t kMostTerms = 32;
constexpr std::string_view kCastWords =
    "int long unsigned size_t int64_t uint64_t int32_t uint32_t ptrdiff_t std ::";

void add_term(Polynomial& sum, const std::vector<std::string>& names, int64_t coefficient) {
  sum[names] += coefficient;
  if (sum[names] == 0) sum.erase(names);
}

std::optional<Bound> product_of(const Bound& left, const Bound& right) {
  if (left.counters > 0 && right.counters > 0) return std::nullopt;
  if (left.counters < right.counters) return product_of(right, left);
  Bound product{{}, left.counters, left.strides};
  for (const auto& [stride, factor] : right.most) {
    for (const std::string& name : stride) product.strides[name] += left.counters;
    if (factor > 1) product.strides[""] += left.counters;
    for (auto [names, coefficient] : std::vector<std::pair<std::vector<std::string>, int64_t>>(
             left.most.begin(), left.most.end())) {
      if (std::max(std::abs(coefficient), std::abs(factor)) > kLargestCoefficient ||
          product.most.size() > kMostTerms)
        return std::nullopt;
      names.insert(names.end(), stride.begin(), stride.end());
      std::sort(names.begin(), names.end());
      add_term(product.most, names, coefficient * factor);
    }
  }
  return product;
}

// The last of these operators that stands between two operands, or words.size().
size_t last_operator(Words words, std::string_view operators) {
  size_t found = words.size();
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && is_among(words[i].text, operators) && !is_among(words[i - 1].text, "+ - * / %"))
      found = i;
    if (words[i].text == "(" || words[i].text == "[") i = closer_of(words, i);
  }
  return found;
}

bool is_cast(Words words) {
  return !words.empty() && std::all_of(words.begin(), words.end(), [](const Token& token) {
    return is_among(token.text, kCastWords);
  });
}

std::optional<Bound> bound_of_operand(Words words, const BoundLookup& lookup) {
  const size_t open = find_outside_brackets(words, "(");
  const size_t close = closer_of(words, open);
  if (open == 0 && close + 1 < words.size()) {
    return is_cast(inside(words, 0)) ? bound_of(words.subspan(close + 1), lookup) : std::nullopt;
  }
  if (close + 1 == words.size() &&
      (open == 0 || words[0].text == "static_cast" || is_cast(words.first(open)))) {
    return bound_of(inside(words, open), lookup);
  }
  if (close + 1 == words.size() && word_at(words, open - 1) == "min") {
    for (const Words choice : split_at(inside(words, open), ",")) {
      auto cap = bound_of(choice, lookup);
      if (cap && cap->counters == 0) return Bound{cap->most, 1};
    }
  }
  if (open < words.size() && word_at(words, open - 1) != "size") return std::nullopt;
  const std::string text(text_of(words.first(open)));
  const auto number = parse_integer(text.substr(0, text.find_first_of("uUlL")));
  if (!number) return lookup(text);
  return std::abs(*number) > kLargestCoefficient ? std::nullopt
                                                 : std::optional(Bound::number(*number));
}

}  // namespace

Bound Bound::number(int64_t value) {
  Bound bound;
  add_term(bound.most, {}, value);
  return bound;
}

Bound operator+(Bound left, const Bound& right) {
  for (const auto& [names, coefficient] : right.most) add_term(left.most, names, coefficient);
  for (const auto& [name, count] : right.strides) left.strides[name] += count;
  left.counters += right.counters;
  return left;
}

Bound operator-(Bound left, const Bound& right) {
  left.counters += right.counters;
  if (right.counters > 0) return left;
  for (const auto& [names, coefficient] : right.most) add_term(left.most, names, -coefficient);
  return left;
}

std::optional<Bound> bound_of(Words expression, const BoundLookup& lookup) {
  const size_t size = expression.size();
  if (size == 0 || size > kMostWords || has_word(expression, "?")) return std::nullopt;
  size_t at = last_operator(expression, "+ -");
  if (at == size) at = last_operator(expression, "* / %");
  if (at == size) return bound_of_operand(expression, lookup);
  const std::string_view mark = expression[at].text;
  const auto right = bound_of(expression.subspan(at + 1), lookup);
  if (!right || mark == "/") return std::nullopt;
  if (mark == "%") return Bound{(*right - Bound::number(1)).most, 1};
  const auto left = bound_of(expression.first(at), lookup);
  if (!left) return std::nullopt;
  if (mark == "*") return product_of(*left, *right);
  return mark == "+" ? *left + *right : *left - *right;
}

std::vector<std::string> axes_of(const Bound& count) {
  Polynomial terms = count.most;
  const auto constant = terms.extract(std::vector<std::string>());
  if (terms.empty() && constant) return {std::to_string(constant.mapped())};
  if (terms.size() != 1) return {};
  auto [axes, factor] = std::pair<std::vector<std::string>, int64_t>(*terms.begin());
  if (factor != 1) axes.push_back(std::to_string(factor));
  if (constant) return {fmt::format("{} + {}", join(axes, " * "), constant.mapped())};
  const auto stride_of = [&](const std::string& axis) {
    const auto found = count.strides.find(is_identifier(axis) ? axis : "");
    return found == count.strides.end() ? 0 : found->second;
  };
  std::stable_sort(axes.begin(), axes.end(), [&](const auto& left, const auto& right) {
    return stride_of(left) < stride_of(right);
  });
  return axes;
}

}  // namespace hone
