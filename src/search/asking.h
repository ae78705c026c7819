#pragma once

// Gets the stored calls answered, within the run's limits.

#include "search/models.h"
#include "search/run.h"

namespace hone {

// Takes in the inbox's replies. Returns the calls that the run still waits for there, and makes
// sure that their prompts are there. Needs no device.
std::vector<ModelCall> exchange_with_inbox(RunStore& store, const RunSettings& settings,
                                           Target target);

// Asks for all other calls, --width at a time, and judges each kernel as it arrives. If one call
// fails for good, those in flight still land and are saved before this throws.
void ask_providers(Run& run, const Providers& providers);

}  // namespace hone
