#pragma once

#include "judge/card.h"
#include "store/run_store.h"
#include "util/json.h"

namespace hone {

// All that a run's page shows, with the times of one device. `answer` is the run's result if that
// covers every candidate, and else has the same keys for the fastest so far.
OrderedJson read_run_data(const fs::path& folder);

// The roofline's roofs. The page is made without a device, so the run has to keep them.
void keep_roofs(RunStore& store, const std::string& device, const Card& card);

}  // namespace hone
