#pragma once

#include "evaluator/evaluator.h"
#include "store/records.h"

namespace hone {

// The features that set designs apart. On a GPU: the bottleneck, few, some or many registers, and
// the tensor cores. On a CPU: the bottleneck, threads, and vector intrinsics.
std::string niche_of(const Observation& observation, Bottleneck bottleneck,
                     const std::string& source);

// At the timed case that is furthest from its floor. The candidate has passed.
ProfileNote profile_for_search(Evaluator& evaluator, const Candidate& candidate,
                               const Peers& peers);

}  // namespace hone
