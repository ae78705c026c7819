#include "judge/shapes.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "task/case.h"
#include "util/random.h"

namespace hone {
namespace {

constexpr size_t kMaxElements = size_t{1} << 22;
constexpr double kMaxFlops = 1e9;
constexpr int kAttempts = 400;
constexpr size_t kLeastCases = 24;
constexpr int64_t kLargestDraw = int64_t{1} << 22;

enum class Flavour { any, ragged, aligned, lowest };

// A case is drawn in one flavour, with at most one scalar held at a given value.
struct Plan {
  Flavour flavour;
  std::string held_name = {};
  int64_t held_value = 0;
};

int64_t next_prime(int64_t value) {
  const auto is_prime = [](int64_t number) {
    for (int64_t divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number % divisor == 0) return false;
    }
    return number > 1;
  };
  while (!is_prime(value)) ++value;
  return value;
}

// Near `size`, which is at least 1.
int64_t flavoured(Flavour flavour, int64_t size, Random& random) {
  const auto power = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(size)));
  if (flavour == Flavour::any) {
    // Multiples of 4 and 8 allow vector accesses and still leave partial tiles.
    const int64_t unit = std::min(power, random.pick<int64_t>({1, 1, 4, 8, 32}));
    return size / unit * unit;
  }
  if (flavour == Flavour::aligned) {
    const int64_t unit = std::min<int64_t>(power, 256);
    return size / unit * unit;
  }
  return random.pick<int64_t>({next_prime(size), next_prime(size), power + 1, 2 * power - 1});
}

// `reach` in (0, 1] scales the logarithm of the largest size.
int64_t draw_integer(const Interval<int64_t>& domain, Flavour flavour, double reach,
                     Random& random) {
  if (flavour == Flavour::lowest && reach == 1) return domain.low;
  if (domain.high < 2 || domain.low < 0) return random.between(domain.low, domain.high);
  const double top = std::log(static_cast<double>(std::min(domain.high, kLargestDraw)) + 1) * reach;
  // The lowest flavour creeps upwards when the corner itself breaks a requirement.
  const double share = flavour == Flavour::lowest    ? (1 - reach) * random.uniform()
                       : flavour == Flavour::aligned ? 0.6 + 0.4 * random.uniform()
                                                     : std::sqrt(random.uniform());
  const auto size = static_cast<int64_t>(std::exp(top * share));
  const int64_t value = flavour == Flavour::lowest ? size : flavoured(flavour, size, random);
  if (value >= domain.low) return std::min(value, domain.high);
  return domain.low + std::min(value - 1, domain.high - domain.low);
}

bool is_small(const Task& task, const Case& at) {
  return total_elements(task, at) <= kMaxElements && flop_count(task, at).value_or(0) <= kMaxFlops;
}

std::optional<Case> draw_case(const Task& task, const Plan& plan, Random& random) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    // Scalars without a domain keep the values of a timed case.
    Case at = random.pick(task.timed);
    at.label.clear();
    const double reach = 1 - static_cast<double>(attempt) / kAttempts;
    for (const auto& [name, domain] : task.integer_domain) {
      at.integers[name] = name == plan.held_name
                              ? plan.held_value
                              : draw_integer(domain, plan.flavour, reach, random);
    }
    for (const auto& [name, domain] : task.float_domain) {
      const double share = random.uniform();
      at.floats[name] = domain.low * (1 - share) + domain.high * share;
    }
    if (!problem_with(task, at) && is_small(task, at)) return at;
  }
  return std::nullopt;
}

std::vector<Plan> plans_for(const Task& task) {
  std::vector<Plan> plans = {{Flavour::ragged}, {Flavour::lowest}};
  for (const auto& [name, domain] : task.integer_domain) {
    plans.push_back({Flavour::any, name, domain.low});
    plans.push_back({Flavour::ragged, name, domain.high});
    for (const Case& timed : task.timed) {
      const int64_t value = timed.integers.at(name);
      const bool planned =
          std::any_of(plans.begin(), plans.end(), [&, &name = name](const Plan& plan) {
            return plan.flavour == Flavour::aligned && plan.held_name == name &&
                   plan.held_value == value;
          });
      if (!planned) plans.push_back({Flavour::aligned, name, value});
    }
  }
  const size_t total = std::max(kLeastCases, plans.size() + 9);
  constexpr std::array kCycle = {Flavour::aligned, Flavour::ragged, Flavour::any};
  while (plans.size() < total) plans.push_back({kCycle[plans.size() % kCycle.size()]});
  return plans;
}

}  // namespace

std::vector<Case> secret_cases(const Task& task, uint64_t seed) {
  Random random(seed);
  std::vector<Case> cases;
  for (const Plan& plan : plans_for(task)) {
    auto at = draw_case(task, plan, random);
    if (!at) continue;
    at->input_kind = task.input_kinds[cases.size() % task.input_kinds.size()];
    cases.push_back(std::move(*at));
  }
  return cases;
}

}  // namespace hone
