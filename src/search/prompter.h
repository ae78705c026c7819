#pragma once

#include "search/prompt_templates.h"
#include "search/run.h"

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
  explicit Prompter(const Run& run);

  std::string prompt_for(const Wish& wish, const History& history) const;

 private:
  std::string angle(size_t index) const;

  const Run& run_;
  PromptTemplates templates_;
  std::string briefing_;
};

}  // namespace hone
