#include "project/expectation.h"

#include <fmt/format.h>

#include <cmath>

#include "project/difference.h"
#include "util/text.h"

namespace hone {
namespace {

using Kind = Series::Kind;

// A series whose repeats differ by more than this share says nothing about a candidate.
constexpr double kMostSpread = 0.01;
constexpr size_t kFewNumbers = 8;
constexpr double kSpreadMargin = 5;
constexpr double kUnitsAStep = 32;
// Of what the kernel does to a series: the most that may pass for rounding.
constexpr double kShareOfEffect = 1e-3;
// How far one element may stand out from the allowed RMS.
constexpr double kOneElement = 32;
// A last digit may flip, where that is less than this share.
constexpr double kFineDigit = 1e-3;
// Partial sums, whose number follows the launch, are no larger.
constexpr size_t kMostScratchBytes = size_t{1} << 20;

bool is_printed(Kind kind) { return kind != Kind::file && kind != Kind::copy; }

size_t line_count(const Series& series) { return series.bytes.size() / sizeof(double); }

}  // namespace

Expectation::Expectation(Evidence&& original, Rounding rounding) : rounding_(rounding) {
  for (auto& [name, series] : original) {
    const ElementType type =
        is_printed(series.kind) ? ElementType::f64 : guess_type(series.bytes, rounding.precision);
    const char* mask = series.kind == Kind::timing ? "a time, or by `mask`" : "";
    rules_[name] = {std::move(series), type, mask};
  }
}

void Expectation::add_repeat(const Evidence& repeat) {
  for (auto& [name, rule] : rules_) {
    if (!rule.mask.empty()) continue;
    const auto found = repeat.find(name);
    if (found == repeat.end() || found->second.bytes.size() != rule.series.bytes.size()) {
      rule.mask = "it comes and goes";
      lines_vary_ |= found == repeat.end() && rule.series.kind == Kind::lines;
      continue;
    }
    const Difference gap = difference_between(rule.series.bytes, found->second.bytes, rule.type);
    rule.spread = std::max(rule.spread, gap.rms);
    rule.worst_spread = std::max(rule.worst_spread, gap.worst);
    const bool is_noise = rule.series.kind == Kind::error && std::isfinite(gap.rms);
    // A process's number moves little from one run to the next, and far in an hour.
    const bool is_exact =
        rule.type == ElementType::u8 ||
        (is_printed(rule.series.kind) && rule.series.whole && gap.count <= kFewNumbers);
    if (gap.rms > (is_exact ? 0 : kMostSpread * gap.size) && !is_noise) rule.mask = "it varies";
  }
}

bool Expectation::add_emptied(const Evidence& emptied, const std::string& complaint) {
  for (auto& [name, rule] : rules_) {
    const auto found = emptied.find(name);
    if (found == emptied.end() || found->second.bytes.size() != rule.series.bytes.size()) continue;
    const double effect = difference_between(rule.series.bytes, found->second.bytes, rule.type).rms;
    if (effect > kSpreadMargin * rule.spread && (rule.effect == 0 || effect < rule.effect))
      rule.effect = effect;
  }
  if (!complaint.empty()) return true;
  double error = 0;
  std::set<std::string>& catchers = catchers_.emplace_back();
  for (const auto& fault : faults_in(emptied, Injection::on, error)) catchers.insert(fault.first);
  return !catchers.empty();
}

double Expectation::allowed_rms(const Rule& rule, double size, bool whole) const {
  const Series& series = rule.series;
  if (whole || rule.type == ElementType::u8) return kSpreadMargin * rule.spread;
  const double epsilon = std::max(epsilon_of(rule.type), epsilon_of(rounding_.precision));
  double rounding = kUnitsAStep * epsilon * std::sqrt(rounding_.steps) * size;
  // An error that is itself rounding changes wholly with the order of a sum.
  if (series.kind == Kind::error) rounding = (kSpreadMargin - 1) * size + kUnitsAStep * epsilon;
  if (rule.effect > 0) rounding = std::min(rounding, kShareOfEffect * rule.effect);
  rounding = std::max(rounding, 2 * epsilon * size);
  if (rounding_.tolerance && series.kind != Kind::error) rounding = *rounding_.tolerance * size;
  const double digit = series.last_digit <= kFineDigit * size ? 1.01 * series.last_digit : 0;
  return std::max(rounding, kSpreadMargin * rule.spread) + digit;
}

Expectation::Marked Expectation::mark_series(const std::string& name, const Rule& rule,
                                             const Series& found) const {
  const Series& series = rule.series;
  if (found.bytes.size() != series.bytes.size()) {
    return {is_printed(series.kind) ? fmt::format("{} occurs {} times, and {} in the original",
                                                  name, line_count(found), line_count(series))
                                    : fmt::format("{} has {} bytes, and {} in the original", name,
                                                  found.bytes.size(), series.bytes.size())};
  }
  const Difference gap = difference_between(series.bytes, found.bytes, rule.type);
  const double allowed =
      allowed_rms(rule, gap.size, is_printed(series.kind) && series.whole && found.whole);
  if (gap.rms <= allowed &&
      gap.worst <= std::max(kOneElement * allowed, kSpreadMargin * rule.worst_spread)) {
    return {"", gap.size > 0 && series.kind != Kind::error ? gap.rms / gap.size : 0};
  }
  const std::string element =
      gap.count == 1 ? ""
      : is_printed(series.kind)
          ? fmt::format(", at occurrence {} of {},", gap.worst_index + 1, gap.count)
          : fmt::format(", read as {} {}, at element {}", gap.count, kTypeNames[rule.type],
                        gap.worst_index);
  return {fmt::format(
      "{}{} is {:.9g}, and {:.9g} in the original; {}", name, element, gap.found, gap.expected,
      allowed == 0
          ? "it must be exact"
          : fmt::format("the RMS difference is {:.2g}, and {:.2g} is allowed", gap.rms, allowed))};
}

std::map<std::string, std::string> Expectation::faults_in(const Evidence& found,
                                                          Injection injection,
                                                          double& error) const {
  std::map<std::string, std::string> faults;
  for (const auto& [name, series] : found) {
    if (series.kind == Kind::lines && !lines_vary_ && !rules_.contains(name))
      faults[name] = fmt::format("it prints {}, which the original does not", name);
  }
  for (const auto& [name, rule] : rules_) {
    if (!rule.mask.empty() || (rule.series.kind == Kind::copy && injection == Injection::off))
      continue;
    const auto series = found.find(name);
    const Marked marked = series == found.end() ? Marked{name + " is missing"}
                                                : mark_series(name, rule, series->second);
    if (!marked.complaint.empty()) faults[name] = marked.complaint;
    error = std::max(error, marked.rel_error);
  }
  return faults;
}

bool Expectation::can_do_without(const std::set<std::string>& names) const {
  return std::none_of(catchers_.begin(), catchers_.end(), [&](const auto& catchers) {
    return std::includes(names.begin(), names.end(), catchers.begin(), catchers.end());
  });
}

Expectation::Marked Expectation::mark(const Evidence& found, Injection injection) const {
  Marked marked;
  auto faults = faults_in(found, injection, marked.rel_error);
  // A candidate may copy less: a scratch array no more, or a result less often.
  std::set<std::string> dropped;
  for (const auto& [name, rule] : rules_) {
    if (rule.series.kind == Kind::copy && !found.contains(name) &&
        (rule.series.bytes.size() <= kMostScratchBytes || !name.starts_with("the last"))) {
      dropped.insert(name);
    }
  }
  if (can_do_without(dropped)) {
    for (const std::string& name : dropped) faults.erase(name);
  }
  // A line that is new says most, as in FAILED.
  for (const auto& [name, complaint] : faults) {
    if (marked.complaint.empty() || !rules_.contains(name)) marked.complaint = complaint;
  }
  if (faults.size() > 1)
    marked.complaint += fmt::format(" ({} more results differ)", faults.size() - 1);
  return marked;
}

std::vector<std::string> Expectation::masks() const {
  std::vector<std::string> phrases;
  for (const auto& [name, rule] : rules_) {
    if (!rule.mask.empty()) phrases.push_back(fmt::format("{} ({})", name, rule.mask));
  }
  return phrases;
}

std::string Expectation::describe_compared() const {
  std::map<Kind, size_t> counts;
  for (const auto& [name, rule] : rules_) {
    const Kind kind = rule.series.kind;
    if (rule.mask.empty())
      counts[kind == Kind::error ? Kind::number : kind] +=
          is_printed(kind) ? line_count(rule.series) : 1;
  }
  return fmt::format(
      "lines of text: {}, numbers in them: {}, other files: {}, copies from the device: {}",
      counts[Kind::lines], counts[Kind::number], counts[Kind::file], counts[Kind::copy]);
}

}  // namespace hone
