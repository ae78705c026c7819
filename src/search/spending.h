#pragma once

#include "search/settings.h"
#include "store/run_store.h"

namespace hone {

// Dollars for one token.
struct Prices {
  double input = 0;
  double output = 0;
};

std::optional<Prices> prices_of(const RunSettings& settings, int64_t model);

// Unknown without prices, or once any reply gave no token counts.
std::optional<double> dollars_spent(RunStore& store, const RunSettings& settings);

// The most that a call may cost, and the limit on its reply that ensures it.
struct Allowance {
  double dollars = 0;
  std::optional<int64_t> tokens = {};
};

// Empty if what --max-usd leaves, beside the `promised` dollars of calls in flight, would not pay
// for a reply as long as this model's longest so far.
std::optional<Allowance> allowance_for(const ModelCall& call, RunStore& store,
                                       const RunSettings& settings, double promised);

}  // namespace hone
