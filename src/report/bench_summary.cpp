#include "report/bench_summary.h"

#include <fmt/format.h>

#include <map>

#include "judge/statistics.h"
#include "report/case_table.h"

namespace hone {
namespace {

constexpr double kNearFloor = 0.85;

// A task in one precision.
struct Pair {
  std::string name;
  bool passed = false;
  std::optional<double> score = {};
  // At its largest case.
  std::optional<double> vs_start = {};
  std::optional<double> vs_vendor = {};
  std::optional<double> of_floor = {};

  bool near_limit() const { return of_floor >= kNearFloor || vs_vendor >= 1; }
};

double weight_of(const OrderedJson& timed) {
  return timed.at("work").get<std::optional<double>>().value_or(1);
}

// MSKernelBench's: the mean of the speedups over the start, weighted by each case's work.
std::optional<double> score_of(const OrderedJson& cases) {
  double weighted = 0;
  double work = 0;
  for (const OrderedJson& timed : cases) {
    const auto speedup = ratio_of(timed.at("start_us"), timed.at("us"));
    if (!speedup) return std::nullopt;
    weighted += weight_of(timed) * *speedup;
    work += weight_of(timed);
  }
  return work > 0 ? std::optional(weighted / work) : std::nullopt;
}

Pair rate(std::string name, const OrderedJson& cases) {
  if (cases.empty() || cases.front().at("us").is_null()) return {std::move(name)};
  const OrderedJson& largest = *std::max_element(
      cases.begin(), cases.end(),
      [](const OrderedJson& a, const OrderedJson& b) { return weight_of(a) < weight_of(b); });
  const auto over = [&](const char* key) { return ratio_of(largest.at(key), largest.at("us")); };
  return {std::move(name), true, score_of(cases), over("start_us"), over("vendor_us"),
          over("floor_us")};
}

template <typename Predicate>
std::vector<std::string> names_where(const std::vector<Pair>& pairs, Predicate holds) {
  std::vector<std::string> names;
  for (const Pair& pair : pairs) {
    if (holds(pair)) names.push_back(pair.name);
  }
  return names;
}

OrderedJson mean_of(const std::vector<Pair>& pairs, std::optional<double> Pair::*figure) {
  std::vector<double> known;
  for (const Pair& pair : pairs) {
    // A task that moves nothing has a floor of zero, which would be every mean's.
    if (pair.*figure > 0) known.push_back(*(pair.*figure));
  }
  return {{"geometric_mean", known.empty() ? OrderedJson() : OrderedJson(geometric_mean(known))},
          {"covers", names_where(pairs, [&](const Pair& pair) { return pair.*figure > 0; })}};
}

// KernelBench's: the share of all pairs that pass and are more than p times as fast as the start.
OrderedJson fast_p(const std::vector<Pair>& pairs) {
  OrderedJson shares;
  for (const int p : {0, 1, 2, 8}) {
    const auto fast = std::count_if(pairs.begin(), pairs.end(), [&](const Pair& pair) {
      return p == 0 ? pair.passed : pair.score > p;
    });
    shares[std::to_string(p)] = static_cast<double>(fast) / static_cast<double>(pairs.size());
  }
  return shares;
}

OrderedJson summarize(const std::string& group, const std::vector<Pair>& pairs) {
  return {{"group", group},
          {"pairs", names_where(pairs, [](const Pair&) { return true; })},
          {"passed", names_where(pairs, std::mem_fn(&Pair::passed))},
          {"near_limit", names_where(pairs, std::mem_fn(&Pair::near_limit))},
          {"score", mean_of(pairs, &Pair::score)},
          {"vs_start", mean_of(pairs, &Pair::vs_start)},
          {"vs_vendor", mean_of(pairs, &Pair::vs_vendor)},
          {"of_floor", mean_of(pairs, &Pair::of_floor)},
          {"fast_p", fast_p(pairs)}};
}

}  // namespace

OrderedJson summarize_bench(const OrderedJson& results) {
  std::map<std::string, std::vector<Pair>> groups;
  std::vector<Pair> all;
  for (const OrderedJson& result : results) {
    std::map<std::string, OrderedJson> by_suffix;
    for (const OrderedJson& timed : result.at("cases")) {
      const OrderedJson& precision = timed.at("precision");
      by_suffix[precision.is_null() ? "" : " " + precision.get<std::string>()].push_back(timed);
    }
    // A task that could not be read still counts, as one pair.
    if (by_suffix.empty()) by_suffix[""] = OrderedJson::array();
    const std::string suite = result.at("suite");
    const std::string task = result.at("task");
    for (const auto& [suffix, cases] : by_suffix) {
      all.push_back(rate(fmt::format("{}/{}{}", suite, task, suffix), cases));
      groups[suite + suffix].push_back(all.back());
    }
  }
  OrderedJson summaries = OrderedJson::array();
  for (const auto& [group, pairs] : groups) summaries.push_back(summarize(group, pairs));
  if (groups.size() > 1) summaries.push_back(summarize("all", all));
  return summaries;
}

}  // namespace hone
