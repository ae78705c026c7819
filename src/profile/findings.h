#pragma once

#include "profile/diagnosis.h"

namespace hone {

// Every rule that applies, in no order.
std::vector<Finding> all_findings(const Observation& observation, Bottleneck bottleneck);

}  // namespace hone
