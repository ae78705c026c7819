#pragma once

#include "search/run.h"

namespace hone {

struct Winner {
  std::optional<Candidate> candidate;  // empty if no kernel passed
  Evaluation evaluation;
};

// The search's times only ranked. This judges the best few again on a new exam, freezes one, and
// confirms it against the start, once. If it is not confirmed faster, the start wins.
Winner finish(Run& run, const std::string& kernel_name);

}  // namespace hone
