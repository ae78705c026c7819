#include "init/index_scope.h"

#include "util/text.h"

namespace hone {
namespace {

constexpr int kDeepestDefinition = 6;

Words without_parentheses(Words words) {
  while (word_at(words, 0) == "(" && closer_of(words, 0) + 1 == words.size())
    words = inside(words, 0);
  return words;
}

Words without_cast(Words words) {
  words = without_parentheses(words);
  if (word_at(words, 0).ends_with("_cast")) return inside(words, find_outside_brackets(words, "("));
  const size_t close = word_at(words, 0) == "(" ? closer_of(words, 0) : words.size();
  return close < words.size() && words[close - 1].text == "*" ? words.subspan(close + 1) : words;
}

}  // namespace

std::optional<Bound> IndexScope::bound(Words expression, int depth) const {
  return bound_of(expression, [&](const std::string& name) -> std::optional<Bound> {
    if (const auto known = bounds.find(name); known != bounds.end()) return known->second;
    const auto defined = definitions.find(name);
    if (defined == definitions.end() || depth > kDeepestDefinition) return std::nullopt;
    return bound(defined->second, depth + 1);
  });
}

std::optional<IndexScope::Pointer> IndexScope::pointer(Words expression) const {
  Words words = without_cast(expression);
  // A cast may change the size of an element.
  const bool is_cast = words.size() != without_parentheses(expression).size();
  words = without_parentheses(words);
  const bool is_address = word_at(words, 0) == "&";
  if (is_address) words = words.subspan(1);
  const auto found = pointers.find(std::string(word_at(words, 0)));
  if (found == pointers.end()) return std::nullopt;
  words = words.subspan(word_at(words, 2) == "data" && words.size() >= 5 ? 5 : 1);
  std::optional<Bound> step = Bound{};
  if (is_address && word_at(words, 0) == "[" && closer_of(words, 0) + 1 == words.size()) {
    step = bound(inside(words, 0));
  } else if (word_at(words, 0) == "+") {
    step = bound(words.subspan(1));
  } else if (!words.empty()) {
    return std::nullopt;
  }
  const Pointer& base = found->second;
  if (is_cast || !step || !base.offset) return Pointer{base.array, std::nullopt};
  return Pointer{base.array, *base.offset + *step};
}

void IndexScope::assume_comparison(Words comparison, bool holds) {
  Words words = without_parentheses(comparison);
  size_t at = 0;
  while (at < words.size() && !is_among(words[at].text, "< <= > >=")) ++at;
  if (at == 0 || at == words.size() || has_word(words, "||") || has_word(words, "&&")) {
    is_doubtful = is_partial = true;
    return;
  }
  Words low = words.first(at);
  Words high = words.subspan(at + 1);
  if (words[at].text.starts_with('>') == holds) std::swap(low, high);
  const bool is_strict = (words[at].text.size() == 1) == holds;
  if (low.size() == 1 && parse_integer(low[0].text)) {
    is_partial = true;
    return;
  }
  // `i + 1 < n` bounds i too.
  const auto shift = word_at(low, 1) == "+" ? bound(low.subspan(2)) : Bound{};
  const auto limit = bound(high);
  const std::string name(word_at(low, 0));
  const auto known = bounds.find(name);
  const bool is_size = known != bounds.end() && known->second.counters == 0;
  if (!limit || !shift || !is_identifier(name) || is_size ||
      (low.size() > 1 && word_at(low, 1) != "+")) {
    is_doubtful = is_partial = true;
    return;
  }
  is_partial |= limit->counters > 0 || known != bounds.end();
  bounds[name] = {(*limit - *shift - Bound::number(is_strict ? 1 : 0)).most, 1};
}

void IndexScope::assume(Words condition) {
  for (const Words part : split_at(without_parentheses(condition), "&&"))
    assume_comparison(part, true);
}

void IndexScope::assume_not(Words condition) {
  for (const Words part : split_at(without_parentheses(condition), "||"))
    assume_comparison(part, false);
}

void IndexScope::enter_loop(Words start, Words condition, Words step) {
  const size_t equals = find_outside_brackets(start, "=");
  const std::string counter(word_at(start, equals - 1));
  const Words first = equals < start.size() ? start.subspan(equals + 1) : Words();
  const auto first_bound = bound(first);
  bounds.erase(counter);
  definitions.erase(counter);
  if (has_word(step, "--") || has_word(step, "-=")) {
    if (first_bound) bounds[counter] = {first_bound->most, 1};
    is_partial = true;
    return;
  }
  // Threads that each start at their own index share out all the elements between them.
  const bool is_shared_out = !first.empty() && !first_bound && has_word(step, "+=");
  is_partial |= !is_shared_out && !(text_of(first) == "0" && has_word(step, "++"));
  assume(condition);
}

}  // namespace hone
