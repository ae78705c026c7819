#include "search/spending.h"

namespace hone {
namespace {

// Code and prose come to 3 or 4.
constexpr int64_t kLeastBytesPerToken = 3;
constexpr int64_t kShortestUsefulReply = 256;
// No model replies at more length, so where this is affordable no limit is sent.
constexpr int64_t kLongestReply = 131072;
// Leaves room for other calls in flight, and few models refuse it.
constexpr int64_t kUsualLimit = 32000;

}  // namespace

std::optional<Prices> prices_of(const RunSettings& settings, int64_t model) {
  const ModelSettings& own = settings.model_at(model);
  const auto input = model == 0 && settings.price_in ? settings.price_in : own.price_in;
  const auto output = model == 0 && settings.price_out ? settings.price_out : own.price_out;
  return input && output ? std::optional(Prices{*input / 1e6, *output / 1e6}) : std::nullopt;
}

std::optional<double> dollars_spent(RunStore& store, const RunSettings& settings) {
  double dollars = 0;
  for (const auto& [model, usage] : store.usage_by_model()) {
    const auto prices = prices_of(settings, model);
    if (!prices) return std::nullopt;
    if (prices->input == 0 && prices->output == 0) continue;
    if (!usage.input_tokens || !usage.output_tokens) return std::nullopt;
    dollars += static_cast<double>(*usage.input_tokens) * prices->input +
               static_cast<double>(*usage.output_tokens) * prices->output;
  }
  return dollars;
}

std::optional<Allowance> allowance_for(const ModelCall& call, RunStore& store,
                                       const RunSettings& settings, double promised) {
  if (!settings.max_usd) return Allowance{};
  const auto spent = dollars_spent(store, settings);
  const auto prices = prices_of(settings, call.asked);
  if (!spent || !prices) return std::nullopt;
  const Usage seen = store.usage_by_model()[call.asked];
  const double left = *settings.max_usd - *spent - promised;
  const double for_input =
      prices->input * static_cast<double>(std::max(std::ssize(call.prompt) / kLeastBytesPerToken,
                                                   seen.most_input_tokens));
  if (left < for_input) return std::nullopt;
  if (prices->output == 0) return Allowance{for_input};

  const auto affordable = static_cast<int64_t>(std::min((left - for_input) / prices->output, 1e12));
  const auto stated = settings.model_at(call.asked).max_tokens;
  const int64_t longest = stated.value_or(kLongestReply);
  const int64_t needed = std::max(seen.most_output_tokens, std::min(longest, kShortestUsefulReply));
  const int64_t limit = affordable >= longest ? longest
                        : stated              ? affordable
                                 : std::min(affordable, std::max(kUsualLimit, 2 * needed));
  // A call in flight seldom uses all that it was promised, so waiting beats a tighter limit.
  const bool would_gain_by_waiting = promised > 0 && limit < std::min(longest, kUsualLimit);
  if (affordable < needed || would_gain_by_waiting) return std::nullopt;
  // Until a reply has shown that the server counts tokens and keeps to a limit, it goes alone.
  const double dollars =
      seen.calls == 0 ? left
                      : for_input + static_cast<double>(std::max(limit, needed)) * prices->output;
  return Allowance{dollars, limit < longest ? std::optional(limit) : std::nullopt};
}

}  // namespace hone
