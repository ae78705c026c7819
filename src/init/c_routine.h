#pragma once

#include "init/routine.h"

namespace hone {

// From C, C++ or CUDA. What the code does not make plain is left open.
Routine read_c_routine(const Whereabouts& where, SourceKind kind);

}  // namespace hone
