#pragma once

#include <map>

#include "model/provider.h"

namespace hone {

// A run's own settings, stored with it. They never hold a key.
struct RunSettings {
  ModelSettings model;
  std::string strategy = "refine";
  std::string precision;  // empty for all of the task's
  std::string timer = "cupti";
  uint64_t seed = 0;
  int64_t width = 3;  // calls a round
  int64_t max_calls = 12;
  std::optional<double> max_usd;
  std::optional<double> max_minutes;
  std::optional<double> price_in;  // dollars for a million tokens
  std::optional<double> price_out;
  std::optional<int64_t> tune_budget;
  std::map<std::string, std::string> prompts;  // the user's replacements, by file name

  // Settings tried for one kernel. With no model, tuning is the whole search.
  int64_t settings_per_kernel() const {
    return tune_budget.value_or(model.name.empty() ? 128 : 32);
  }
};

std::string to_text(const RunSettings& settings);
// A setting that the text lacks keeps its default.
RunSettings settings_from_text(const std::string& text);

}  // namespace hone
