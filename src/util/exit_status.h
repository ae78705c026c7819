#pragma once

#include "util/error.h"

namespace hone {

enum ExitStatus : int { kDone = 0, kRejected = 1, kBadUsage = 2, kCannotDo = 3, kWaiting = 4 };

inline ExitStatus status_for(const std::exception& error) {
  return dynamic_cast<const UsageError*>(&error) != nullptr ? kBadUsage : kCannotDo;
}

}  // namespace hone
