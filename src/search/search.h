#pragma once

#include "search/prompter.h"
#include "search/run.h"

namespace hone {

// Stores the prompts of the next `count` calls.
void add_round(RunStore& store, const Prompter& prompter, const History& history, size_t count);

// Takes in the inbox's replies. Returns the calls that the run still waits for, and makes sure
// that their prompts are there. Needs no device.
std::vector<ModelCall> exchange_with_inbox(RunStore& store, const RunSettings& settings);

// Judges, tunes and asks until a limit is reached. Returns false if it had to stop earlier, to wait
// for the inbox. `provider` is null for the inbox and for no model.
bool search(Run& run, Provider* provider);

}  // namespace hone
