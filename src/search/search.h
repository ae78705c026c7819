#pragma once

#include "search/asking.h"
#include "search/prompter.h"

namespace hone {

// Stores the calls of a round.
void add_round(RunStore& store, const RunSettings& settings, const Prompter& prompter,
               const History& history, const std::vector<Wish>& wishes);

// Judges, tunes and asks until there is a reason to stop. Returns false if it had to stop earlier,
// to wait for the inbox.
bool search(Run& run, const Providers& providers);

}  // namespace hone
