#pragma once

#include "executor/messages.h"
#include "executor/uplink.h"

namespace hone {

// Carries out each order that comes, and returns only by an exception.
[[noreturn]] void follow_orders(Evaluator& evaluator, Uplink& uplink);

// A scheduler signals a job's processes one by one, and a kernel or a compiler may die first. What
// could come of that is held back, long enough for the signal to reach this process too.
void send_after_grace(Uplink& uplink, const Frame& frame);

}  // namespace hone
