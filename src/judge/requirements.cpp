#include "judge/requirements.h"

#include <algorithm>
#include <bit>

namespace hone {
namespace {

constexpr int64_t kSteps = 64;
// Keeps the arithmetic below from overflowing.
constexpr int64_t kLargestHint = int64_t{1} << 48;

// What `condition` might want in place of `value`, nearest first.
std::vector<int64_t> proposals(const Expression& condition, const Integers& values, int64_t value) {
  value = std::clamp(value, -kLargestHint, kLargestHint);
  std::set<int64_t> hints;
  for (const Expression& part : condition.parts()) {
    hints.insert(std::clamp(part.evaluate(values).value_or(0), -kLargestHint, kLargestHint));
  }
  const auto power = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(std::abs(value))));
  std::set<int64_t> found = {power, 2 * power};
  for (int64_t step = -kSteps; step <= kSteps; ++step) found.insert(value + step);
  for (const int64_t hint : hints) {
    found.insert({hint - 1, hint, hint + 1});
    if (hint <= 0) continue;
    const int64_t multiple = value / hint * hint;
    found.insert(multiple + hint);
    for (const int64_t other : hints) found.insert({other / hint, other - hint, multiple + other});
    found.insert(multiple);
  }
  std::vector<int64_t> ordered(found.begin(), found.end());
  std::stable_sort(ordered.begin(), ordered.end(), [&](int64_t left, int64_t right) {
    return std::abs(left - value) < std::abs(right - value);
  });
  return ordered;
}

// Meets `broken` by moving one scalar, to where the most conditions hold.
void mend(const Expression& broken, const std::vector<Expression>& conditions,
          const std::string& name, const Interval<int64_t>& domain, Integers& values) {
  Integers trial = values;
  ptrdiff_t most_held = 0;
  for (const int64_t proposal : proposals(broken, values, values.at(name))) {
    trial[name] = proposal;
    if (proposal < domain.low || proposal > domain.high || !broken.holds(trial)) continue;
    const ptrdiff_t held = std::count_if(conditions.begin(), conditions.end(),
                                         [&](const Expression& one) { return one.holds(trial); });
    if (held <= most_held) continue;
    most_held = held;
    values[name] = proposal;
  }
}

}  // namespace

void meet_requirements(const Task& task, const std::string& held_name, Random& random, Case& at) {
  std::vector<Expression> conditions;
  for (const Expression& requirement : task.requirements) {
    for (Expression& condition : requirement.conditions())
      conditions.push_back(std::move(condition));
  }
  // Meeting one may break another.
  for (size_t turn = 0; turn < 3 * conditions.size(); ++turn) {
    const Expression& condition = conditions[turn % conditions.size()];
    if (condition.holds(at.integers)) continue;
    std::vector<std::string> movable;
    for (const std::string& name : condition.names()) {
      if (name != held_name && task.integer_domain.contains(name)) movable.push_back(name);
    }
    if (movable.empty()) return;
    const std::string& name = random.pick(movable);
    mend(condition, conditions, name, task.integer_domain.at(name), at.integers);
  }
}

}  // namespace hone
