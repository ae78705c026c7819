#pragma once

#include "search/prompter.h"

namespace hone {

// CUDA-LLM's loop, as a policy: the last round's failures go back for repair, and the other calls
// ask for a faster version of the best. Returns `count` wishes.
std::vector<Wish> plan_refinement(const History& history, size_t count);

}  // namespace hone
