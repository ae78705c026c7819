#pragma once

// A strategy is a function from the history to the next round's wishes. It keeps no state.

#include "search/settings.h"
#include "store/history.h"

namespace hone {

// What a strategy wants from one model call.
struct Wish {
  Purpose purpose = Purpose::improve;
  std::optional<int64_t> parent = {};
  size_t angle = 0;                        // calls that share a parent are each nudged another way
  std::vector<int64_t> inspirations = {};  // other kernels to show; for `cross`, the second parent
  std::optional<int64_t> island = {};
  int64_t plans = 0;
};

struct Round {
  const History& history;
  const RunSettings& settings;
  size_t count;        // at most this many wishes, and at least one
  int64_t calls_left;  // in the whole run
};

std::vector<Wish> plan_round(const Round& round);

// CUDA-LLM's loop is as published, and the control sees nothing that was learnt.
inline bool shows_profiles(Strategy strategy) {
  return strategy != Strategy::refine && strategy != Strategy::sample;
}

}  // namespace hone
