#include "judge/tolerance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>

#include "util/parallel.h"

namespace hone {
namespace {

constexpr double kReferenceMultiple = 3;
constexpr double kElementMultiple = 8;
constexpr double kExcessMultiple = 4;
constexpr double kSteadyRatio = 1.25;

// 16-bit kernels compute in f32, so rounding the result is all their error.
double floor_of(ElementType type) { return epsilon_of(type) * (is_16_bit(type) ? 1 : 4); }

double cap_of(ElementType type) {
  if (is_16_bit(type)) return 4 * epsilon_of(type);
  return type == ElementType::f32 ? 1e-4 : 1e-12;
}

// Below this, flushing to zero is no error.
double underflow_of(ElementType type) {
  if (type == ElementType::f16) return 0x1p-24;
  return type == ElementType::f64 ? std::numeric_limits<double>::min()
                                  : std::numeric_limits<float>::min();
}

}  // namespace

void Calibration::add(const Array& reference, const std::byte* reference_data, const Array& oracle,
                      const std::byte* oracle_data) {
  const size_t count_before = count_;
  error_squares_ = 0;
  std::mutex mutex;
  for_each_chunk(oracle.count, kChunkElements, [&](size_t first, size_t count) {
    std::array<double, kChunkElements> working;
    std::array<double, kChunkElements> exact;
    load_values(reference.type, reference_data + reference.offset_of(first), count, working.data());
    load_values(oracle.type, oracle_data + oracle.offset_of(first), count, exact.data());
    Calibration part(storage_);
    part.add_chunk(working.data(), exact.data(), count);
    const std::lock_guard lock(mutex);
    count_ += part.count_;
    error_squares_ += part.error_squares_;
    value_squares_ += part.value_squares_;
    largest_value_ = std::max(largest_value_, part.largest_value_);
    largest_excess_ = std::max(largest_excess_, part.largest_excess_);
  });
  const double error =
      std::sqrt(error_squares_ / static_cast<double>(std::max<size_t>(count_ - count_before, 1)));
  ++samples_;
  worst_error_ = std::max(worst_error_, error);
  best_error_ = std::min(best_error_, error);
}

bool Calibration::is_erratic() const {
  return worst_error_ > kSteadyRatio * best_error_ &&
         kReferenceMultiple * relative_error() > floor_of(storage_);
}

void Calibration::add_chunk(const double* reference, const double* oracle, size_t count) {
  const double rounding = floor_of(storage_);
  const bool narrow = is_16_bit(storage_);
  for (size_t i = 0; i < count; ++i) {
    const double value = std::abs(oracle[i]);
    if (!std::isfinite(value)) continue;
    // In f64 the oracle is the reference, so its error is taken from f32 and scaled down.
    double error =
        storage_ == ElementType::f64
            ? std::abs(reference[i] - static_cast<float>(oracle[i])) * 0x1p-29
            : std::abs((narrow ? round_to(storage_, reference[i]) : reference[i]) - oracle[i]);
    if (!std::isfinite(error)) {
      if (!std::isfinite(round_to(storage_, value))) continue;
      error = 0;  // the reference overflowed on the way, which earns no allowance
    }
    ++count_;
    error_squares_ += error * error;
    value_squares_ += value * value;
    largest_value_ = std::max(largest_value_, value);
    largest_excess_ = std::max(largest_excess_, error - rounding * value);
  }
}

double Calibration::scale() const {
  return count_ == 0 ? 0 : std::sqrt(value_squares_ / static_cast<double>(count_));
}

Tolerance Calibration::bounded_by(double rms_share, double element_share) const {
  // Where magnitudes are uneven, an element can cancel to nothing and keep its neighbours' error.
  const double uneven =
      std::min(kExcessMultiple * largest_excess_, cap_of(storage_) * largest_value_);
  return {rms_share * scale() + underflow_of(storage_),
          std::max(element_share * scale(), uneven) + underflow_of(storage_), element_share,
          scale()};
}

Tolerance Calibration::calibrated(size_t elements, double least_error) const {
  const double share =
      kReferenceMultiple * std::max(relative_error(), least_error) + floor_of(storage_);
  const double widening = 1 + 3 / std::sqrt(static_cast<double>(std::max<size_t>(elements, 1)));
  return bounded_by(std::min(share * widening, cap_of(storage_)),
                    std::min(share * kElementMultiple, cap_of(storage_)));
}

Tolerance Calibration::fixed(std::optional<double> stated) const {
  if (stated == 0.0) return {.scale = scale()};
  const double share = stated.value_or(cap_of(storage_));
  return bounded_by(share, stated ? share * kElementMultiple : share);
}

}  // namespace hone
