#pragma once

#include "judge/tensors.h"

namespace hone {

// How far from zero integers go where the task gives no range.
constexpr int64_t kDefaultIntegerReach = 1000;

// Draws every input from the case's distribution, within the argument's range. A kind that only
// the task's inputs.cpp knows starts as `normal`.
// The values suit `precision`, and `real` is stored as `held_as`.
Tensors draw_inputs(const Task& task, const Case& at, ElementType precision, ElementType held_as,
                    uint64_t seed);

// Overwrites the arrays for which the case names a file.
void load_data_files(const Task& task, const Case& at, const Tensors& inputs);

// What a nudge is a share of. A value near zero that is added to a bound, as in finding a bin, is
// rounded on the scale of its range, or of 1 if it has none.
enum class NudgeScale { value, range };

// Changes each value of a float array by between half of `share` and all of it, up or down. Zero
// stays, equal values stay equal, and none leaves its range. In the task's own data, whole numbers
// and the extremes stay too.
void nudge(const Task& task, const Case& at, const Array& array, std::byte* data, double share,
           uint64_t seed, NudgeScale scale = NudgeScale::value);

}  // namespace hone
