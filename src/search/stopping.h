#pragma once

#include "judge/ceilings.h"
#include "search/run.h"

namespace hone {

// In the store: why the search ended, as result.json gives it.
constexpr const char* kStoppedKey = "stopped";

enum class Stop { no_model, calls, minutes, money, floor, plateau };
constexpr EnumNames<Stop, 6> kStopNames{
    {"no model", "calls", "minutes", "money", "floor", "plateau"}};

// Only the memory floor counts: a better algorithm can beat the others.
bool is_near_floor(double us, const Floor& floor, double factor);

// Calls since the one whose kernel first came within 1% of the best.
int64_t calls_since_gain(const History& history);

// Why no further round should begin, if there is a reason. Says so where the user set no limit.
std::optional<Stop> reason_to_stop(Run& run);

}  // namespace hone
