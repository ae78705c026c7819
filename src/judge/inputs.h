#pragma once

#include "judge/tensors.h"

namespace hone {

// Draws every input from the case's distribution, within the argument's range. A kind that only
// the task's inputs.cpp knows starts as `normal`.
Tensors draw_inputs(const Task& task, const Case& at, ElementType real, uint64_t seed);

}  // namespace hone
