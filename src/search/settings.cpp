#include "search/settings.h"

#include "util/json.h"

namespace hone {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelSettings, name, base_url, temperature, max_tokens,
                                   idle_seconds, top_p, key_variable, pass_env, price_in, price_out,
                                   roles, weight)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Example, description, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunSettings, model, strategy, precision, timer, seed, width,
                                   max_calls, max_usd, max_minutes, price_in, price_out,
                                   tune_budget, prompts, other_models, preface, constraints,
                                   example, near_floor, plateau, islands, migration_interval,
                                   population, edits)

std::string to_text(const RunSettings& settings) { return to_line(Json(settings)); }

RunSettings settings_from_text(const std::string& text) {
  Json json = RunSettings();
  json.update(Json::parse(text), true);
  return json.get<RunSettings>();
}

}  // namespace hone
