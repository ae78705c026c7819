#pragma once

// The judge trusts a task's code, and a model's is not to be trusted before the user has read it.
// So it is tried by a second hone that has the rights of a candidate.

#include "task/task.h"

namespace hone {

// Returns what the trial printed, or nothing where this machine cannot confine it. Throws a
// UsageError if the task fails it.
std::optional<std::string> try_confined(const TaskFiles& files);

}  // namespace hone
