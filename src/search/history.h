#pragma once

#include "search/settings.h"
#include "store/records.h"

namespace hone {

// A run as it stands, on the device in use.
struct History {
  std::vector<Candidate> candidates;
  std::vector<ModelCall> calls;

  const Candidate& candidate(int64_t id) const { return candidates.at(id - 1); }
  const ModelCall& call(int64_t id) const { return calls.at(id - 1); }

  // Null if there is none.
  const Candidate* start() const;
  const Candidate* best() const;
  // Those that passed, fastest first.
  std::vector<const Candidate*> ranking() const;
  // The oldest first, up to `id`.
  std::vector<int64_t> lineage(int64_t id) const;
};

struct Spending {
  int64_t calls = 0;  // answered ones
  // Unknown once any reply gave no count, or without prices.
  std::optional<int64_t> input_tokens = 0;
  std::optional<int64_t> output_tokens = 0;
  std::optional<double> usd = {};
};

Spending spending_of(const std::vector<ModelCall>& calls, const RunSettings& settings);

}  // namespace hone
