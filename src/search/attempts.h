#pragma once

#include "store/history.h"

namespace hone {

// Its reason, in one short line.
std::string gist_of(const Verdict& rejection);

// "idea -> measured effect", a line each: the fastest few and the latest, and the replies of the
// last round that were of no use.
std::string describe_attempts(const History& history);

}  // namespace hone
