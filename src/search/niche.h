#pragma once

#include "evaluator/evaluator.h"
#include "store/records.h"

namespace hone {

// At the timed case that is furthest from its floor. The candidate has passed.
ProfileNote profile_for_search(Evaluator& evaluator, const Candidate& candidate,
                               const Peers& peers);

}  // namespace hone
