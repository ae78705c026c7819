#pragma once

#include "search/settings.h"
#include "store/run_store.h"

namespace hone {

// Stores a reply with what it gives: a candidate, or for a planner's the calls to its coders. It
// needs no device.
void take_reply(RunStore& store, const RunSettings& settings, Target target, const ModelCall& call,
                const Completion& reply);

}  // namespace hone
