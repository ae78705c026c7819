#pragma once

// How far a kernel may be from the f64 oracle: a small multiple of how far the reference is when
// it works in the task's own precision. docs/judge.md states the rule.

#include <cmath>
#include <optional>

#include "judge/tensors.h"

namespace hone {

// For one output at one case. All zero means exact.
struct Tolerance {
  double rms = 0;       // bounds the RMS error
  double absolute = 0;  // every element's error is at most absolute + relative * |expected|
  double relative = 0;
  double scale = 0;  // the RMS of the expected values

  bool is_exact() const { return absolute == 0 && relative == 0; }
  Tolerance times(double factor) const {
    return {rms * factor, absolute * factor, relative * factor, scale};
  }
};

// The reference's error on one float output: that of its worst sample, on the scale of all.
class Calibration {
 public:
  explicit Calibration(ElementType storage) : storage_(storage) {}

  // `reference` was computed with real = float, `oracle` with real = double.
  void add(const Array& reference, const std::byte* reference_data, const Array& oracle,
           const std::byte* oracle_data);

  size_t count() const { return count_; }
  size_t samples() const { return samples_; }
  bool saw_error() const { return worst_error_ > 0; }
  double relative_error() const { return scale() > 0 ? worst_error_ / scale() : 0; }
  // A long sum of few distinct values rounds the same way each time, so its error is one draw
  // however many elements share it. A few samples then say little about the next.
  bool is_erratic() const;

  // `elements` is how many one comparison has: the fewer, the more their RMS error varies.
  // The reference's relative error counts as at least `least_error`.
  Tolerance calibrated(size_t elements, double least_error = 0) const;
  // For a relative error that the task states, or else the loosest that its type allows.
  Tolerance fixed(std::optional<double> stated) const;

 private:
  void add_chunk(const double* reference, const double* oracle, size_t count);
  double scale() const;
  Tolerance bounded_by(double rms_share, double element_share) const;

  ElementType storage_;
  size_t count_ = 0;
  size_t samples_ = 0;
  double error_squares_ = 0;  // of the last sample
  double worst_error_ = 0;    // RMS
  double best_error_ = INFINITY;
  double value_squares_ = 0;
  double largest_value_ = 0;
  double largest_excess_ = 0;  // of an error over plain rounding
};

}  // namespace hone
