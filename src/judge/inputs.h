#pragma once

#include "judge/tensors.h"

namespace hone {

// Draws every input from the case's distribution, within the argument's range. A kind that only
// the task's inputs.cpp knows starts as `normal`.
Tensors draw_inputs(const Task& task, const Case& at, ElementType real, uint64_t seed);

// Overwrites the arrays for which the case names a file.
void load_data_files(const Task& task, const Case& at, const Tensors& inputs);

// Changes each value of a float array by between half of `share` and all of it, up or down. Equal
// values stay equal, and none leaves its range. In the task's own data, whole numbers and the
// extremes stay too.
void nudge(const Task& task, const Case& at, const Array& array, std::byte* data, double share,
           uint64_t seed);

}  // namespace hone
