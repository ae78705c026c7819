#pragma once

#include <string_view>

#include "task/task.h"

namespace hone {

// How the subroutine `reference` differs from the task's arguments, if it does. The linker cannot
// tell. `prototypes` is what `gfortran -fc-prototypes` printed.
std::optional<std::string> fortran_signature_problem(const Task& task, ElementType real,
                                                     std::string_view prototypes);

}  // namespace hone
