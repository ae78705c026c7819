#pragma once

#include <string>
#include <vector>

#include "task/task.h"

namespace hone {

// What the failing cases have in common that the passing ones lack, as a sentence for whoever has
// to mend the kernel.
std::string describe_pattern(const Task& task, const std::vector<Case>& passed,
                             const std::vector<Case>& failed);

}  // namespace hone
