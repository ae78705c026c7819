#pragma once

#include "judge/evaluation.h"

namespace hone {

// Runs the sanitizers on a kernel that has passed, then times it against the start, in paired
// blocks: fresh workers, random order.
// The evaluation's times are those of the blocks. If the kernel fails in one, it is that rejection.
// With no passing start there is nothing to confirm, and `verdict` stands.
Evaluation confirm(Judge& judge, const std::string& kernel, const std::string& source,
                   Verdict verdict, const std::optional<std::string>& start, Peers peers,
                   Progress& progress);

}  // namespace hone
