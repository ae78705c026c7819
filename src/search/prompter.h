#pragma once

#include "judge/card.h"
#include "search/prompt_templates.h"
#include "search/settings.h"
#include "store/history.h"

namespace hone {

// What a strategy wants from one model call.
struct Wish {
  Purpose purpose = Purpose::improve;
  std::optional<int64_t> parent = {};
  size_t angle = 0;  // calls that share a parent are each nudged another way
};

// Writes prompts. Each stands alone: whoever answers needs nothing else.
class Prompter {
 public:
  Prompter(const Task& task, const RunSettings& settings, const Card& card,
           const Toolchain& toolchain, Peers peers);

  std::string prompt_for(const Wish& wish, const History& history) const;

 private:
  std::string angle(size_t index) const;

  const Task& task_;
  Peers peers_;
  PromptTemplates templates_;
  std::string briefing_;
};

}  // namespace hone
