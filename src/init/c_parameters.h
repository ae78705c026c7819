#pragma once

#include "init/c_types.h"
#include "init/routine.h"

namespace hone {

// Adds the function's parameters and its result to the routine, and the globals that something
// else sets, each with the role and shape that the code shows. `file` has its macros expanded.
void read_c_parameters(const Declaration& function, const std::vector<Declaration>& file,
                       const CTypes& types, const Whereabouts& where, Routine& routine);

}  // namespace hone
