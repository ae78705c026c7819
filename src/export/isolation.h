#pragma once

// Kernels are written as if alone in their program, and two precisions of one even share every
// name. So each is moved into a namespace of its own. It is an inline one, in which `::helper` and
// operators on float4 are still found. Hiding the symbols at link time would leave the text alone,
// but would tie the user to our way of building.

#include <string>

#include "task/task.h"

namespace hone {

// `source` with nothing left at global scope or with C linkage, but for what it includes.
std::string isolated(const std::string& source, const std::string& space, Target target);

}  // namespace hone
