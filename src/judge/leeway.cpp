#include "judge/leeway.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "judge/inputs.h"
#include "task/case.h"
#include "util/parallel.h"
#include "util/random.h"

namespace hone {
namespace {

constexpr size_t kMostProbedElements = size_t{1} << 18;
constexpr double kProbeShare = 0x1p-12;
// A smooth function moves equally far both ways. A jump moves this much further one way.
constexpr double kLopsided = 16;
// In units of epsilon. In a count, jumps cancel under a larger nudge that show under a smaller one.
constexpr std::array<double, 2> kNudges = {4, 32};
// Covers the rounding of a long sum. It does not apply where it would excuse more than a few
// elements: that output resolves finer differences.
constexpr double kWideNudge = 256;
constexpr double kMostExcusedShare = 0.02;
constexpr size_t kFewElements = 8;
constexpr uint64_t kDirections = 4;
constexpr int kHalvings = 24;

// One output of one run of the reference.
struct Values {
  const Tensors& tensors;
  size_t output;

  double operator[](size_t index) const {
    return value_at(tensors.layout.arrays[output], tensors.data(), index);
  }
  size_t size() const { return tensors.layout.arrays[output].count; }

  // Up to kChunkElements of them.
  void load(size_t first, size_t count, double* to) const {
    const Array& array = tensors.layout.arrays[output];
    load_values(array.type, tensors.data() + array.offset_of(first), count, to);
  }

  double rms() const {
    std::vector<double> squares(size() / kChunkElements + 1);
    for_each_chunk(size(), kChunkElements, [&](size_t first, size_t count) {
      std::array<double, kChunkElements> values;
      load(first, count, values.data());
      double sum = 0;
      for (size_t i = 0; i < count; ++i)
        sum += std::isfinite(values[i]) ? values[i] * values[i] : 0;
      squares[first / kChunkElements] = sum;
    });
    return std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0) /
                     static_cast<double>(std::max<size_t>(size(), 1)));
  }
};

// A large enough double is whole whatever it stands for.
bool is_whole(double value) { return value == std::floor(value) && std::abs(value) < 0x1p40; }

// `ahead` and `behind` are the answers to opposite nudges.
bool jumped(double centre, double ahead, double behind) {
  if (ahead == centre || !std::isfinite(ahead - centre)) return false;
  return (is_whole(centre) && is_whole(ahead) && is_whole(behind)) ||
         std::abs(ahead - centre) > kLopsided * std::abs(behind - centre);
}

// The answer for a nudge by this share.
using Nudged = std::function<Tensors(double)>;

// A slope, however steep, moves less as the interval around it is halved. A jump does not.
bool stays_abrupt(Values centre, Values ahead, size_t index, const Nudged& nudged) {
  Interval<double> shares{0, kProbeShare};
  double first = centre[index];
  double last = ahead[index];
  const double least = std::abs(last - first) / kLopsided;
  for (int halving = 0; halving < kHalvings && std::abs(last - first) > least; ++halving) {
    const double share = (shares.low + shares.high) / 2;
    const double middle = Values{nudged(share), centre.output}[index];
    const bool in_first_half = std::abs(middle - first) > std::abs(last - middle);
    (in_first_half ? shares.high : shares.low) = share;
    (in_first_half ? last : first) = middle;
  }
  return std::abs(last - first) > least;
}

// A kink, as in a ReLU, is lopsided too, but it grows with the nudge.
bool shows_jump(Values centre, Values ahead, Values behind, Values far_ahead,
                const Nudged& nudged) {
  const double least = kProbeShare * centre.rms();
  size_t suspects = 0;
  for (size_t i = 0; i < centre.size() && suspects < kFewElements; ++i) {
    if (!jumped(centre[i], ahead[i], behind[i])) continue;
    const double step = std::abs(ahead[i] - centre[i]);
    if (is_whole(step)) return true;
    if (!(step > least && std::abs(far_ahead[i] - centre[i]) < 2 * step)) continue;
    if (stays_abrupt(centre, ahead, i, nudged)) return true;
    ++suspects;
  }
  return false;
}

// Those towards either of two opposite nudges.
void add_jumps(Values centre, Values ahead, Values behind, double share,
               std::map<size_t, Leeway>& found) {
  const double scale = centre.rms();
  std::mutex mutex;
  const auto add = [&](size_t index, double from, double to) {
    // The far side was computed from nudged inputs.
    const double slack =
        is_whole(to) ? 0 : std::min(std::abs(to - from) / 4, 16 * share * (std::abs(to) + scale));
    const std::lock_guard lock(mutex);
    Leeway& leeway = found.try_emplace(index, Leeway{index, from, from}).first->second;
    leeway.low = std::min(leeway.low, to - slack);
    leeway.high = std::max(leeway.high, to + slack);
  };
  for_each_chunk(centre.size(), kChunkElements, [&](size_t first, size_t count) {
    std::array<double, kChunkElements> from;
    std::array<double, kChunkElements> one_way;
    std::array<double, kChunkElements> other_way;
    centre.load(first, count, from.data());
    ahead.load(first, count, one_way.data());
    behind.load(first, count, other_way.data());
    for (size_t i = 0; i < count; ++i) {
      if (jumped(from[i], one_way[i], other_way[i])) add(first + i, from[i], one_way[i]);
      if (jumped(from[i], other_way[i], one_way[i])) add(first + i, from[i], other_way[i]);
    }
  });
}

// A whole number that moves both ways, or by several, may sum many jumps, and a few nudges only
// sample how far it can go.
Leeway widened_if_a_count(const Leeway& leeway, double centre) {
  if (!is_whole(leeway.low) || !is_whole(leeway.high) || leeway.high - leeway.low < 2)
    return leeway;
  const double reach = 2 * std::max(centre - leeway.low, leeway.high - centre);
  return {leeway.index, centre - reach, centre + reach};
}

std::vector<Case> cases_to_probe(const Task& task, std::vector<Case> cases) {
  size_t least = SIZE_MAX;
  for (const Case& at : cases) least = std::min(least, total_elements(task, at));
  std::erase_if(cases, [&](const Case& at) {
    return total_elements(task, at) > std::max(least, kMostProbedElements);
  });
  if (least > kMostProbedElements) cases.resize(1);
  return cases;
}

}  // namespace

double working_epsilon(ElementType precision) {
  return epsilon_of(precision == ElementType::f64 ? precision : ElementType::f32);
}

bool allows(const std::vector<Leeway>& leeway, size_t index, double value) {
  const auto found = std::partition_point(leeway.begin(), leeway.end(),
                                          [&](const Leeway& one) { return one.index < index; });
  return found != leeway.end() && found->index == index && value >= found->low &&
         value <= found->high;
}

JumpFinder::JumpFinder(const Task& task, TaskCode& code, const std::vector<Case>& cases,
                       uint64_t seed)
    : task_(task), code_(code) {
  const auto reads_floats = [](const Argument& one) { return one.is_read() && is_float(one.type); };
  if (code.has_check() || std::none_of(task.arguments.begin(), task.arguments.end(), reads_floats))
    return;
  // Every answer of a reference that works in 16 bits moves in steps.
  if (!task.reference_has_f64 && is_16_bit(task.precisions.front())) return;
  // An output that mostly changes with the inputs' last bit, such as a hash, is meant to be exact.
  std::map<size_t, int64_t> steady_minus_moved;
  for (const Case& at : cases_to_probe(task, cases)) {
    const Tensors inputs = code.make_inputs(at, ElementType::f64, ++seed);
    const Tensors centre = code.run_reference(at, ElementType::f64, inputs);
    const Nudged nudged = [&](double share) { return answer_nudged(at, inputs, share, seed); };
    const Tensors ahead = nudged(kProbeShare);
    const Tensors behind = nudged(-kProbeShare);
    const Tensors far_ahead = nudged(4 * kProbeShare);
    std::optional<Tensors> barely;
    for (size_t i = 0; i < centre.layout.arrays.size(); ++i) {
      if (!shows_jump({centre, i}, {ahead, i}, {behind, i}, {far_ahead, i}, nudged)) continue;
      if (!barely) barely = nudged(4 * epsilon_of(ElementType::f32));
      int64_t& balance = steady_minus_moved[centre.layout.arrays[i].argument];
      const Values before{centre, i};
      const Values after{*barely, i};
      for (size_t k = 0; k < before.size(); ++k) {
        balance += before[k] != after[k] && is_whole(after[k]) ? -1 : 1;
      }
    }
  }
  for (const auto& [argument, balance] : steady_minus_moved) {
    if (balance > 0 && task.arguments[argument].tolerance != 0.0) jumping_.insert(argument);
  }
}

Tensors JumpFinder::answer_nudged(const Case& at, const Tensors& inputs, double share,
                                  uint64_t seed, NudgeScale scale) const {
  const Tensors nudged = convert(inputs.layout, inputs.data(), inputs.layout);
  for (const Array& array : nudged.layout.arrays)
    nudge(task_, at, array, nudged.data(), share, seed, scale);
  return code_.run_reference(at, ElementType::f64, nudged);
}

std::vector<std::vector<Leeway>> JumpFinder::leeway(const Case& at, ElementType precision,
                                                    const Tensors& inputs,
                                                    const Tensors& oracle) const {
  std::vector<std::vector<Leeway>> result(oracle.layout.arrays.size());
  if (jumping_.empty()) return result;
  using Found = std::vector<std::map<size_t, Leeway>>;  // by output, then by element
  const auto with_jumps_at = [&](double units, Found found) {
    const double share = units * working_epsilon(precision);
    for (uint64_t turn = 0; turn < kDirections; ++turn) {
      const uint64_t direction = derive_seed(turn, static_cast<uint64_t>(units));
      const Tensors ahead = answer_nudged(at, inputs, share, direction, NudgeScale::range);
      const Tensors behind = answer_nudged(at, inputs, -share, direction, NudgeScale::range);
      for (size_t i = 0; i < found.size(); ++i) {
        if (!jumping_.contains(oracle.layout.arrays[i].argument)) continue;
        add_jumps({oracle, i}, {ahead, i}, {behind, i}, share, found[i]);
      }
    }
    return found;
  };
  const Found wide = with_jumps_at(kWideNudge, Found(result.size()));
  const auto excuses_few = [&](size_t i, size_t more) {
    const double most = kMostExcusedShare * static_cast<double>(oracle.layout.arrays[i].count);
    return wide[i].size() <= more + static_cast<size_t>(most);
  };
  Found found(result.size());
  bool jumps_are_rare = true;
  for (size_t i = 0; i < result.size(); ++i) {
    if (excuses_few(i, kFewElements)) found[i] = wide[i];
    jumps_are_rare &= excuses_few(i, 0);
  }
  for (const double units : kNudges) {
    if (!jumps_are_rare) found = with_jumps_at(units, std::move(found));
  }
  for (size_t i = 0; i < result.size(); ++i) {
    for (const auto& [index, leeway] : found[i]) {
      result[i].push_back(widened_if_a_count(leeway, Values{oracle, i}[index]));
    }
  }
  return result;
}

}  // namespace hone
