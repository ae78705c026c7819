#include "search/spending.h"

namespace hone {

std::optional<double> dollars_for(const Usage& usage, const RunSettings& settings) {
  if (usage.calls == 0) return 0;
  if (!usage.input_tokens || !usage.output_tokens || !settings.price_in || !settings.price_out) {
    return std::nullopt;
  }
  return (static_cast<double>(*usage.input_tokens) * *settings.price_in +
          static_cast<double>(*usage.output_tokens) * *settings.price_out) /
         1e6;
}

}  // namespace hone
