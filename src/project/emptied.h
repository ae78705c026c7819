#pragma once

#include "protocol/messages.h"
#include "task/task.h"

namespace hone {

// A candidate that leaves work undone, and so must be rejected.
struct Emptied {
  std::string what;  // as "the kernel `step`"
  std::string source;
};

// One for each of the regions' kernels that was launched, the longest few. Where there is none, one
// with the functions emptied, and without the regions that are only statements.
std::vector<Emptied> emptied_candidates(const Project& project,
                                        const std::vector<KernelRun>& launched);

// "step" for "sim::step<float, 4>".
std::string plain_name(std::string_view kernel);

}  // namespace hone
