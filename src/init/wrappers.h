#pragma once

// The functions that the judge calls, written around a user's routine.

#include "init/routine.h"

namespace hone {

// The type of a parameter in the task.
ElementType task_type(const Parameter& parameter, const Routine& routine);

enum class Entry { reference, run };
std::string c_wrapper(const Routine& routine, Entry entry);

std::string fortran_wrapper(const Routine& routine);
// What that wrapper calls one of the user's variables.
std::string fortran_alias(const std::string& name);

}  // namespace hone
