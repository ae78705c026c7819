#pragma once

#include "judge/card.h"
#include "judge/evaluation.h"
#include "search/prompt_templates.h"

namespace hone {

// The part of a prompt that never changes during a run: task, interface, rules, device and advice.
// It comes first, so that providers can cache it.
std::string briefing(const Task& task, const Card& card, const Toolchain& toolchain,
                     const Peers& peers, const PromptTemplates& templates);

// A line for each timed case: the kernel's time, if it has one, beside its peers.
std::string describe_times(const Task& task, const Verdict& verdict, const Peers& peers);

}  // namespace hone
