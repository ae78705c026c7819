#pragma once

#include "search/settings.h"
#include "store/records.h"

namespace hone {

// Unknown without prices, or once any reply gave no token counts.
std::optional<double> dollars_for(const Usage& usage, const RunSettings& settings);

}  // namespace hone
