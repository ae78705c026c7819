#include "search/history.h"

#include <algorithm>

namespace hone {

const Candidate* History::start() const {
  return !candidates.empty() && candidates.front().is_start() ? &candidates.front() : nullptr;
}

const Candidate* History::best() const {
  const auto ranked = ranking();
  return ranked.empty() ? nullptr : ranked.front();
}

std::vector<const Candidate*> History::ranking() const {
  std::vector<const Candidate*> ranked;
  for (const Candidate& one : candidates) {
    if (one.passed()) ranked.push_back(&one);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const Candidate* left, const Candidate* right) {
    return left->verdict->score_us() < right->verdict->score_us();
  });
  return ranked;
}

std::vector<int64_t> History::lineage(int64_t id) const {
  std::vector<int64_t> ids = {id};
  while (const auto parent = candidate(ids.back()).parent) ids.push_back(*parent);
  std::reverse(ids.begin(), ids.end());
  return ids;
}

Spending spending_of(const std::vector<ModelCall>& calls, const RunSettings& settings) {
  const auto add = [](std::optional<int64_t>& total, std::optional<int64_t> part) {
    total = total && part ? std::optional(*total + *part) : std::nullopt;
  };
  Spending spending;
  for (const ModelCall& call : calls) {
    if (!call.reply) continue;
    ++spending.calls;
    add(spending.input_tokens, call.reply->input_tokens);
    add(spending.output_tokens, call.reply->output_tokens);
  }
  if (spending.calls == 0) {
    spending.usd = 0;
  } else if (spending.input_tokens && spending.output_tokens && settings.price_in &&
             settings.price_out) {
    spending.usd = (static_cast<double>(*spending.input_tokens) * *settings.price_in +
                    static_cast<double>(*spending.output_tokens) * *settings.price_out) /
                   1e6;
  }
  return spending;
}

}  // namespace hone
