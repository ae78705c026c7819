#pragma once

#include "judge/card.h"
#include "search/prompt_templates.h"
#include "search/strategy.h"

namespace hone {

// Writes prompts. Each stands alone: whoever answers needs nothing else.
class Prompter {
 public:
  Prompter(const Task& task, const RunSettings& settings, const Card& card,
           const Toolchain& toolchain, Peers peers);

  // Without its round and its model.
  ModelCall call_for(const Wish& wish, const History& history) const;

 private:
  std::string angle(size_t index) const;
  std::string code(const std::string& source) const;
  std::string describe_profile(const Candidate& candidate) const;
  std::string describe_others(const Wish& wish, const History& history) const;
  Fields fields_for(const Wish& wish, const History& history) const;

  const Task& task_;
  Peers peers_;
  PromptTemplates templates_;
  std::string briefing_;
};

// It begins as its planner's did, so it needs no device, and a provider's cache can serve it.
std::string coder_prompt(const RunSettings& settings, const ModelCall& planner,
                         const std::string& plan, bool has_blocks);

}  // namespace hone
