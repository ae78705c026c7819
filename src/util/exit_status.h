#pragma once

namespace hone {

enum ExitStatus : int { kDone = 0, kRejected = 1, kBadUsage = 2, kCannotDo = 3, kWaiting = 4 };

}  // namespace hone
