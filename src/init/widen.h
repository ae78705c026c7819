#pragma once

// Gives a user's code the two forms that the judge compares: with `real` as double and as float.

#include "init/routine.h"

namespace hone {

// Why the code would build at the other precision and yet be wrong there; empty if nothing shows.
std::string obstacle_to_widening(const Routine& routine, ElementType real);

// C, C++ or CUDA with `real` for its float or double, and its constants and maths following.
std::string widen(const std::string& source, ElementType real);

}  // namespace hone
