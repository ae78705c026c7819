#include "judge/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hone {
namespace {

constexpr double kLeastGain = 0.02;
constexpr double kStudentT = 2.365;
static_assert(kConfirmationBlocks == 8, "kStudentT is the 97.5% point for 7 degrees of freedom");

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Of the 95% interval of the mean.
double half_width(const std::vector<double>& values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return kStudentT * std::sqrt(squares / (kConfirmationBlocks - 1) / kConfirmationBlocks);
}

std::vector<double> logarithms(std::vector<double> values) {
  for (double& value : values) value = std::log(value);
  return values;
}

}  // namespace

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values.at((values.size() - 1) / 2) + values[values.size() / 2]) / 2;
}

double geometric_mean(const std::vector<double>& values) {
  return std::exp(mean(logarithms(values)));
}

bool Confirmation::faster() const { return low > 1 + std::max(kLeastGain, start_spread); }

bool Confirmation::rules_out_a_gain() const { return high < 1 + kLeastGain; }

Confirmation compare_paired(const std::vector<double>& start_us,
                            const std::vector<double>& kernel_us) {
  std::vector<double> gains(kConfirmationBlocks);
  for (size_t block = 0; block < gains.size(); ++block) {
    gains[block] = std::log(start_us.at(block) / kernel_us.at(block));
  }
  const double gain = mean(gains);
  const double margin = half_width(gains);
  // The difference of two independent runs of the start varies sqrt(2) times as much as one.
  const double spread = std::numbers::sqrt2 * half_width(logarithms(start_us));
  return {std::exp(gain), std::exp(gain - margin), std::exp(gain + margin), std::expm1(spread)};
}

}  // namespace hone
