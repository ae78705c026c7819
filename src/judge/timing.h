#pragma once

// A time counts only if it is no less than that of a call whose answer was checked. So the fastest
// timed call is always among the checked ones, and skipping work in some calls gains nothing.

#include "judge/sitting.h"

namespace hone {

// Which calls are checked beside the fastest: none, the first on new inputs, or also the last and
// one that the kernel cannot foresee. For a large output a check takes longer than all the calls.
enum class Watch { fastest_only, first, closely };

struct TimingPlan {
  double budget_us = 0;
  Watch watch = Watch::first;
  // A kernel that is clearly slower than this gets a short timing.
  std::optional<double> leader_us = {};
};

// Outputs for inputs that the exam has no answer to yet. Computing it may need the device.
struct UnmarkedAnswer {
  const Question* question;
  size_t set;
  Tensors outputs;
};

struct Timing {
  Measurement measurement;
  std::optional<UnmarkedAnswer> unmarked = {};  // the time stands only if this is right
};

// The median of as many calls as fit the budget.
Outcome<Timing> time_question(Sitting& sitting, const Question& question, const TimingPlan& plan);

}  // namespace hone
