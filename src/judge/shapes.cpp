#include "judge/shapes.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "judge/requirements.h"
#include "task/case.h"
#include "util/random.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxElements = size_t{1} << 22;
constexpr double kMaxFlops = 1e9;
constexpr int kAttempts = 400;
constexpr int kAttemptsByChance = 3;
constexpr size_t kLeastCases = 24;
constexpr size_t kMostSweptElements = size_t{1} << 16;
constexpr size_t kMostTopToTimed = 4;
constexpr int64_t kLargestDraw = int64_t{1} << 22;

enum class Flavour { any, ragged, aligned, lowest };

// A case is drawn in one flavour, with at most one scalar held at a given value.
struct Plan {
  Flavour flavour;
  std::string held_name = {};
  int64_t held_value = 0;
  std::string input_kind = {};  // empty to take the next in turn
  size_t most_elements = kMaxElements;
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

// The user's integers, often indices, stay wherever they still fit. Floats give way to the kinds.
Case derived_from(const Task& task, const Case& timed, Case at) {
  at.label.clear();
  for (const Argument& argument : task.arguments) {
    if (is_float(argument.type) || at.integers != timed.integers) at.files.erase(argument.name);
  }
  return at;
}

void add_if_new(const std::vector<Case>& others, Case at, std::vector<Case>& cases) {
  const auto is_same = [&](const Case& other) {
    return std::tie(at.integers, at.floats, at.input_kind, at.files) ==
           std::tie(other.integers, other.floats, other.input_kind, other.files);
  };
  if (std::none_of(others.begin(), others.end(), is_same) &&
      std::none_of(cases.begin(), cases.end(), is_same)) {
    cases.push_back(std::move(at));
  }
}

// As large as the timed case, and with no size that divides well.
std::optional<Case> ragged_neighbour(const Task& task, const Case& timed, Random& random) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    Case at = timed;
    for (const auto& [name, domain] : task.integer_domain) {
      int64_t& value = at.integers[name];
      if (value < 16) continue;
      // Later attempts step further, past multiples that the task requires.
      const int64_t step = 1 + 2 * random.between(0, 3 + attempt * (value / 4 / kAttempts));
      if (value - step >= domain.low) {
        value -= step;
      } else if (domain.high - value >= step) {
        value += step;
      }
    }
    meet_requirements(task, "", random, at);
    if (at.integers != timed.integers && !problem_with(task, at))
      return derived_from(task, timed, at);
  }
  return std::nullopt;
}

// Every size at its highest, or as high as stays near the timed case in size and work.
std::optional<Case> top_corner(const Task& task, const Case& timed, Random& random) {
  for (int halvings = 0; halvings < 63; ++halvings) {
    Case at = timed;
    for (const auto& [name, domain] : task.integer_domain) {
      at.integers[name] = std::max(timed.integers.at(name), domain.high >> halvings);
    }
    meet_requirements(task, "", random, at);
    if (problem_with(task, at)) continue;
    const bool near =
        total_elements(task, at) <= kMostTopToTimed * total_elements(task, timed) &&
        flop_count(task, at).value_or(0) <= kMostTopToTimed * flop_count(task, timed).value_or(0);
    if (near || is_small(task, at)) return derived_from(task, timed, at);
  }
  return std::nullopt;
}

std::optional<Case> draw_case(const Task& task, const Plan& plan, Random& random) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    // Scalars without a domain keep the values of a timed case.
    const Case& timed = random.pick(task.timed);
    Case at = timed;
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
    if (attempt >= kAttemptsByChance) meet_requirements(task, plan.held_name, random, at);
    if (!problem_with(task, at) && is_small(task, at) &&
        total_elements(task, at) <= plan.most_elements)
      return derived_from(task, timed, at);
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
  // Each kind meets both the fast path and the general one.
  for (const std::string& kind : task.input_kinds) {
    for (const Flavour flavour : {Flavour::aligned, Flavour::ragged})
      plans.push_back({flavour, "", 0, kind});
  }
  const size_t total = std::max(kLeastCases, plans.size() + 3);
  constexpr std::array kCycle = {Flavour::any, Flavour::any, Flavour::aligned, Flavour::ragged};
  for (size_t i = 0; plans.size() < total; ++i) plans.push_back({kCycle[i % kCycle.size()]});
  return plans;
}

// Where kernels have special cases and boundaries, the likeliest first.
std::vector<int64_t> values_to_sweep(const Interval<int64_t>& domain) {
  std::vector<int64_t> values;
  for (int64_t value = 0; value <= 9; ++value) values.push_back(value);
  for (const int64_t beside : {0, 1, -1}) {
    for (int64_t power = 16; power <= (beside == 0 ? 16384 : 1024); power *= 2)
      values.push_back(power + beside);
  }
  values.push_back(-1);
  for (int64_t value = 10; value <= 70; ++value) values.push_back(value);
  std::erase_if(values, [&](int64_t value) { return value < domain.low || value > domain.high; });
  return values;
}

// Cases that differ in one float scalar, which takes its ends, 0 and 1 of either sign.
void add_float_corners(const Task& task, Random& random, std::vector<Case>& cases) {
  for (const auto& [name, domain] : task.float_domain) {
    for (const double value : std::set{domain.low, domain.high, 0.0, 1.0, -1.0}) {
      if (value < domain.low || value > domain.high) continue;
      for (const std::string& kind : {task.input_kinds.front(), std::string("large")}) {
        auto at = draw_case(task, {Flavour::aligned, "", 0, "", kMostSweptElements}, random);
        if (!at || !is_one_of(kind, task.input_kinds)) continue;
        at->floats[name] = value;
        at->input_kind = kind;
        cases.push_back(std::move(*at));
      }
    }
  }
}

}  // namespace

std::vector<Case> secret_cases(const Task& task, uint64_t seed) {
  Random random(seed);
  std::vector<Case> cases;
  for (const Plan& plan : plans_for(task)) {
    auto at = draw_case(task, plan, random);
    if (!at) continue;
    at->input_kind = plan.input_kind.empty()
                         ? task.input_kinds[cases.size() % task.input_kinds.size()]
                         : plan.input_kind;
    add_if_new({}, std::move(*at), cases);
  }
  return cases;
}

std::vector<Case> swept_cases(const Task& task, const std::vector<Case>& secret, size_t most,
                              uint64_t seed) {
  Random random(derive_seed(seed, 1));
  std::vector<Case> cases;
  add_float_corners(task, random, cases);
  std::multimap<size_t, Plan> plans;  // by rank, so that the scalars take turns
  for (const auto& [name, domain] : task.integer_domain) {
    size_t rank = 0;
    for (const int64_t value : values_to_sweep(domain)) {
      plans.emplace(rank++, Plan{Flavour::any, name, value, "", kMostSweptElements});
    }
  }
  for (const auto& entry : plans) {
    const Plan& plan = entry.second;
    const auto covers = [&](const Case& at) {
      return at.input_kind == task.input_kinds.front() &&
             at.integers.at(plan.held_name) == plan.held_value;
    };
    if (cases.size() >= most) break;
    if (std::any_of(cases.begin(), cases.end(), covers)) continue;
    auto at = draw_case(task, plan, random);
    if (!at) continue;
    at->input_kind = task.input_kinds.front();
    add_if_new(secret, std::move(*at), cases);
  }
  return cases;
}

std::vector<Case> near_timed_cases(const Task& task, const std::vector<Case>& secret,
                                   uint64_t seed) {
  std::vector<Case> known = secret;
  known.insert(known.end(), task.timed.begin(), task.timed.end());
  Random random(seed);
  std::vector<Case> cases;
  for (const Case& timed : task.timed) {
    auto at = ragged_neighbour(task, timed, random);
    if (!at) continue;
    if (is_one_of("spiked", task.input_kinds)) at->input_kind = "spiked";
    add_if_new(known, std::move(*at), cases);
  }
  if (auto at = top_corner(task, task.timed.front(), random))
    add_if_new(known, std::move(*at), cases);
  std::vector<std::string> kinds = task.input_kinds;
  std::stable_partition(kinds.begin(), kinds.end(), [](const std::string& kind) {
    return kind != "normal" && kind != "uniform";
  });
  for (const std::string& kind : kinds) {
    for (const Case& timed : task.timed) {
      Case at = derived_from(task, timed, timed);
      at.input_kind = kind;
      add_if_new(known, std::move(at), cases);
    }
  }
  return cases;
}

}  // namespace hone
