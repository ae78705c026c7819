#pragma once

#include "task/task.h"

namespace hone {

// True if the task's start holds its reference, apart from names of float types and a wrapper.
bool start_is_the_reference(const Task& task);

}  // namespace hone
