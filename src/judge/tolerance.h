#pragma once

// How far a kernel may be from the f64 oracle: a small multiple of how far the reference is when
// it works in the task's own precision, or of how far the inputs' last bit moves the answer.
// docs/judge.md states the rule.

#include <cmath>
#include <optional>

#include "judge/tensors.h"

namespace hone {

// For one output at one case. All zero means exact.
struct Tolerance {
  double rms = 0;       // bounds the RMS error
  double absolute = 0;  // every element's error is at most absolute + relative * |expected|
  double relative = 0;
  double scale = 0;            // the RMS of the expected values
  double reference_error = 0;  // RMS, where it is known

  bool is_exact() const { return absolute == 0 && relative == 0; }
  Tolerance times(double factor) const {
    return {rms * factor, absolute * factor, relative * factor, scale, reference_error};
  }
};

// The errors to expect in one float output: those of its worst sample, on the scale of all.
class Calibration {
 public:
  explicit Calibration(ElementType storage) : storage_(storage) {}

  // `reference` was computed with real = float, `oracle` with real = double.
  void add(const Array& reference, const std::byte* reference_data, const Array& oracle,
           const std::byte* oracle_data);
  // `nudged_data` is the oracle for inputs that differ by a rounding error.
  void add_sensitivity(const Array& oracle, const std::byte* oracle_data,
                       const std::byte* nudged_data);

  size_t samples() const { return samples_; }
  bool saw_error() const { return error_.rms > 0; }
  double relative_error() const { return scale() > 0 ? error_.rms / scale() : 0; }
  // A long sum of few distinct values rounds the same way each time, so its error is one draw
  // however many elements share it. A few samples then say little about the next.
  bool is_erratic() const;
  // The cap keeps a sloppy reference from opening the gate. But on some of the inputs that hone
  // makes up, their own last bit moves the answer further than that, and no kernel could keep to
  // it.
  void lift_cap_to_sensitivity() { cap_may_lift_ = true; }
  // On patterned inputs roundings add up rather than cancel, by how much depends on the method.
  void allow_for_drift() { drift_ = 3; }

  // `elements` is how many one comparison has: the fewer, the more their RMS error varies.
  // The reference's relative error counts as at least `least_error`.
  Tolerance calibrated(size_t elements, double least_error = 0) const;
  // For a relative error that the task states, or else the loosest that its type allows.
  Tolerance fixed(std::optional<double> stated) const;

 private:
  struct Worst {
    double rms = 0;
    double excess = 0;  // of one element's error over plain rounding
  };

  double scale() const;
  double lifted(double cap, double sensitivity) const;
  Tolerance bounded_by(double rms_share, double element_share) const;

  ElementType storage_;
  size_t samples_ = 0;
  size_t count_ = 0;
  double value_squares_ = 0;
  double largest_value_ = 0;
  Worst error_;
  double least_rms_error_ = INFINITY;
  Worst sensitivity_;
  bool cap_may_lift_ = false;
  double drift_ = 1;
};

}  // namespace hone
