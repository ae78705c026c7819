#pragma once

#include "init/draft.h"
#include "init/facilities.h"
#include "init/hints.h"

namespace hone {

// Throws a UsageError if the file is of no language that hone reads, or the function cannot be one
// of a task.
Routine read_routine(const Whereabouts& where);

// `routine` has had the hints applied. If it still has open questions, the task does not load.
Draft draft_from_routine(Routine routine, const Hints& hints, const std::string& name,
                         Target target, Facilities& facilities);

}  // namespace hone
