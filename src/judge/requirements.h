#pragma once

#include "task/task.h"
#include "util/random.h"

namespace hone {

// Moves scalars to near values of their domains until the task's requirements hold, if it finds
// any. Chance alone seldom meets an equation, a large multiple or a power of two.
void meet_requirements(const Task& task, const std::string& held_name, Random& random, Case& at);

}  // namespace hone
