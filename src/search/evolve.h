#pragma once

// KernelEvolve's method, after AlphaEvolve. Each island's population is a MAP-Elites archive: the
// fastest kernel of each niche. Only kernels that passed have a niche, so no failure is a parent.

#include "search/strategy.h"

namespace hone {

// Empty while there is no population.
std::vector<Wish> plan_evolution(const Round& round);

}  // namespace hone
