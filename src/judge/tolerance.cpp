#include "judge/tolerance.h"

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

#include "util/parallel.h"

namespace hone {
namespace {

constexpr double kReferenceMultiple = 3;
constexpr double kElementMultiple = 8;
constexpr double kExcessMultiple = 4;
constexpr double kSteadyRatio = 1.25;
constexpr double kFitsAnyStorage = 65504;
// A kernel rounds many times, and a nudge once.
constexpr double kSensitivityMultiple = 32;
// In f64 the oracle is the reference, so its error is estimated from f32's, by the ratio of the
// epsilons. The margin is for that estimate, and for the oracle's error adding to the kernel's.
constexpr double kF64ErrorPerF32Error = 4 * 0x1p-29;

// 16-bit kernels compute in f32, so rounding the result is all their error.
double floor_of(ElementType type) { return epsilon_of(type) * (is_16_bit(type) ? 1 : 4); }

// In f64 it must clear the oracle's own error on a long sum, or an exact kernel would fail.
double cap_of(ElementType type) {
  if (is_16_bit(type)) return 4 * epsilon_of(type);
  return type == ElementType::f32 ? 1e-4 : 1e-10;
}

// Below this, flushing to zero is no error.
double underflow_of(ElementType type) {
  if (type == ElementType::f16) return 0x1p-24;
  return type == ElementType::f64 ? std::numeric_limits<double>::min()
                                  : std::numeric_limits<float>::min();
}

// Of one array from the oracle, where the oracle fits the storage type.
struct Distance {
  size_t count = 0;
  double error_squares = 0;
  double value_squares = 0;
  double largest_value = 0;
  double largest_excess = 0;

  double rms() const {
    return std::sqrt(error_squares / static_cast<double>(std::max<size_t>(count, 1)));
  }

  void merge(const Distance& other) {
    count += other.count;
    error_squares += other.error_squares;
    value_squares += other.value_squares;
    largest_value = std::max(largest_value, other.largest_value);
    largest_excess = std::max(largest_excess, other.largest_excess);
  }
};

// The other array is first rounded to `held_as`.
template <typename ErrorOf>
Distance measure(ElementType storage, const Array& other, const std::byte* other_data,
                 ElementType held_as, const Array& oracle, const std::byte* oracle_data,
                 const ErrorOf& error_of) {
  const double rounding = floor_of(storage);
  Distance total;
  std::mutex mutex;
  for_each_chunk(oracle.count, kChunkElements, [&](size_t first, size_t count) {
    std::array<double, kChunkElements> values;
    std::array<double, kChunkElements> exact;
    load_values(other.type, other_data + other.offset_of(first), count, values.data());
    if (size_of(held_as) < size_of(other.type)) {
      auto* scratch = reinterpret_cast<std::byte*>(exact.data());
      store_values(held_as, values.data(), count, scratch);
      load_values(held_as, scratch, count, values.data());
    }
    load_values(oracle.type, oracle_data + oracle.offset_of(first), count, exact.data());
    Distance part;
    for (size_t i = 0; i < count; ++i) {
      const double size = std::abs(exact[i]);
      double error = error_of(values[i], exact[i]);
      if (!std::isfinite(error)) {
        if (!std::isfinite(round_to(storage, size))) continue;
        error = 0;  // it overflowed on the way, which earns no allowance
      }
      part.merge({1, error * error, size * size, size, error - rounding * size});
    }
    const std::lock_guard lock(mutex);
    total.merge(part);
  });
  return total;
}

}  // namespace

void Calibration::add(const Array& reference, const std::byte* reference_data, const Array& oracle,
                      const std::byte* oracle_data) {
  const Distance distance =
      measure(storage_, reference, reference_data, storage_, oracle, oracle_data,
              [&](double value, double exact) {
                return storage_ == ElementType::f64
                           ? std::abs(value - static_cast<float>(exact)) * kF64ErrorPerF32Error
                           : std::abs(value - exact);
              });
  ++samples_;
  count_ += distance.count;
  value_squares_ += distance.value_squares;
  largest_value_ = std::max(largest_value_, distance.largest_value);
  error_ = {std::max(error_.rms, distance.rms()), std::max(error_.excess, distance.largest_excess)};
  least_rms_error_ = std::min(least_rms_error_, distance.rms());
}

void Calibration::add_sensitivity(const Array& oracle, const std::byte* oracle_data,
                                  const std::byte* nudged_data) {
  const Distance distance = measure(storage_, oracle, nudged_data, oracle.type, oracle, oracle_data,
                                    [&](double value, double exact) {
                                      const bool fits = std::abs(exact) < kFitsAnyStorage ||
                                                        std::isfinite(round_to(storage_, exact));
                                      return fits ? std::abs(value - exact) : INFINITY;
                                    });
  sensitivity_ = {std::max(sensitivity_.rms, distance.rms()),
                  std::max(sensitivity_.excess, distance.largest_excess)};
}

bool Calibration::is_erratic() const {
  return error_.rms > kSteadyRatio * least_rms_error_ &&
         kReferenceMultiple * relative_error() > floor_of(storage_);
}

double Calibration::scale() const {
  return count_ == 0 ? 0 : std::sqrt(value_squares_ / static_cast<double>(count_));
}

double Calibration::lifted(double cap, double sensitivity) const {
  return cap_may_lift_ ? std::max(cap, kSensitivityMultiple * sensitivity) : cap;
}

Tolerance Calibration::bounded_by(double rms_share, double element_share) const {
  // Where magnitudes are uneven, an element can cancel to nothing and keep its neighbours' error.
  const double uneven =
      std::min(kExcessMultiple * drift_ * std::max(error_.excess, sensitivity_.excess),
               lifted(cap_of(storage_) * largest_value_, sensitivity_.excess));
  return {rms_share * scale() + underflow_of(storage_),
          std::max(element_share * scale(), uneven) + underflow_of(storage_), element_share,
          scale(), error_.rms};
}

Tolerance Calibration::calibrated(size_t elements, double least_error) const {
  const double sensitivity = scale() > 0 ? sensitivity_.rms / scale() : 0;
  const double share =
      kReferenceMultiple * drift_ * std::max({relative_error(), least_error, sensitivity}) +
      floor_of(storage_);
  const double widening = 1 + 3 / std::sqrt(static_cast<double>(std::max<size_t>(elements, 1)));
  const double cap = lifted(cap_of(storage_), sensitivity);
  return bounded_by(std::min(share * widening, cap), std::min(share * kElementMultiple, cap));
}

Tolerance Calibration::fixed(std::optional<double> stated) const {
  if (stated == 0.0) return {.scale = scale()};
  const double share = stated.value_or(cap_of(storage_));
  return bounded_by(share, stated ? share * kElementMultiple : share);
}

}  // namespace hone
