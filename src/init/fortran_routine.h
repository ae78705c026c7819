#pragma once

#include "init/routine.h"

namespace hone {

// With the module variables and common blocks that it needs as further parameters.
Routine read_fortran_routine(const Whereabouts& where);

}  // namespace hone
