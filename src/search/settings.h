#pragma once

#include <map>

#include "model/provider.h"

namespace hone {

enum class Strategy { mixed, refine, agents, evolve, sample };
constexpr EnumNames<Strategy, 5> kStrategyNames{{"mixed", "refine", "agents", "evolve", "sample"}};

constexpr int64_t kMostWidth = 64;

// Another task's best kernel.
struct Example {
  std::string description;
  std::string source;
};

// A run's own settings, stored with it. They never hold a key.
struct RunSettings {
  ModelSettings model;
  std::string strategy = "mixed";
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
  // Models for a role, and the rest of the mix. Calls name them by their place, so one that is no
  // longer wanted stays, with a weight of 0.
  std::vector<ModelSettings> other_models;
  std::string preface;
  std::vector<std::string> constraints;
  std::optional<Example> example;
  double near_floor = 1.03;  // 0 never stops there
  std::optional<int64_t> plateau;
  std::optional<int64_t> islands;
  int64_t migration_interval = 10;  // rounds
  int64_t population = 24;          // parents on one island
  bool edits = true;

  Strategy strategy_in_use() const { return kStrategyNames.parse(strategy).value(); }
  int64_t model_count() const { return 1 + static_cast<int64_t>(other_models.size()); }
  // 0 is the main one.
  const ModelSettings& model_at(int64_t index) const {
    return index == 0 ? model : other_models.at(index - 1);
  }
  // Calls without a gain that end the search; 0 for no limit.
  int64_t plateau_calls() const { return plateau.value_or(std::max<int64_t>(15, max_calls / 4)); }
  // With fewer calls, dividing them costs more than it gains.
  int64_t island_count() const { return islands.value_or(max_calls < 300 ? 1 : 4); }

  // Settings tried for one kernel. With no model, tuning is the whole search.
  int64_t settings_per_kernel() const {
    return tune_budget.value_or(model.name.empty() ? 128 : 32);
  }
};

std::string to_text(const RunSettings& settings);
// A setting that the text lacks keeps its default.
RunSettings settings_from_text(const std::string& text);

}  // namespace hone
