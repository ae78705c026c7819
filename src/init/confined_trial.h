#pragma once

// The judge trusts a task's code, and a model's is not to be trusted before the user has read it.
// So it is tried by a second hone that has the rights of a candidate.

#include "judge/machine.h"

namespace hone {

// How `hone init` starts each line that says what a trial showed.
constexpr std::string_view kNoteMark = "note: ";

// As try_task, on the CPU.
std::vector<std::string> try_confined(const TaskFiles& files, Machine& cpu);

}  // namespace hone
