#include "config/choices.h"

#include <fmt/format.h>

#include "config/config.h"
#include "search/example.h"
#include "search/prompt_templates.h"
#include "search/spending.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

std::string provider_of(const std::string& name) { return name.substr(0, name.find(':')); }

// One provider's key must not go to a server that was named for another, even by way of the inbox.
ModelSettings renamed(ModelSettings model, const std::string& name) {
  if (contains(model.name, ":") && provider_of(model.name) != provider_of(name))
    return {.name = name};
  model.name = name;
  return model;
}

void use_models(RunSettings& settings, std::vector<ModelSettings> models) {
  const auto main = std::find_if(models.begin(), models.end(), [](const ModelSettings& model) {
    return model.roles.empty() && model.weight > 0;
  });
  if (main != models.end()) {
    settings.model = *main;
    settings.price_in = settings.price_out = std::nullopt;
    models.erase(main);
  }
  for (ModelSettings& earlier : settings.other_models) earlier.weight = 0;
  settings.other_models.insert(settings.other_models.end(), models.begin(), models.end());
}

ConfigExtras apply_file(RunSettings& settings, const fs::path& path, Progress& progress) {
  const bool yaml = path.extension() == ".yaml" || path.extension() == ".yml";
  ConfigExtras extras = (yaml ? read_openevolve_config : read_toml_config)(path, settings);
  for (const std::string& warning : extras.warnings) progress.warn(path.string() + ": " + warning);
  if (!extras.models.empty()) use_models(settings, extras.models);
  return extras;
}

void apply_flags(RunSettings& settings, const Choices& choices) {
  if (is_one_of("/model/name", choices.given)) {
    settings.model = renamed(settings.model, choices.flags.model.name);
    for (ModelSettings& other : settings.other_models) {
      if (other.roles.empty()) other.weight = 0;
    }
  }
  Json json = Json::parse(to_text(settings));
  const Json flags = Json::parse(to_text(choices.flags));
  for (const std::string& place : choices.given)
    json[Json::json_pointer(place)] = flags.at(Json::json_pointer(place));
  settings = settings_from_text(to_line(json));
}

// Returns what stands before the `=`. The model takes after the main one, but not in its prices.
std::string add_model(RunSettings& settings, const std::string& pair, const char* usage) {
  const size_t equals = pair.find('=');
  if (equals == std::string::npos || equals + 1 == pair.size())
    throw UsageError(fmt::format("{}, not `{}`", usage, pair));
  ModelSettings& model =
      settings.other_models.emplace_back(renamed(settings.model, pair.substr(equals + 1)));
  model.price_in = model.price_out = std::nullopt;
  model.weight = 1;
  return pair.substr(0, equals);
}

void apply_roles_and_mix(RunSettings& settings, const Choices& choices) {
  for (const std::string& pair : choices.roles) {
    const std::string role =
        add_model(settings, pair, "--role takes ROLE=MODEL, as in planner=anthropic:NAME");
    if (!is_one_of(role, kRoles)) {
      throw UsageError(fmt::format("--role: unknown role `{}`; {}", role,
                                   suggest(role, {kRoles.begin(), kRoles.end()})));
    }
    for (ModelSettings& earlier : settings.other_models) {
      if (std::erase(earlier.roles, role) > 0 && earlier.roles.empty()) earlier.weight = 0;
    }
    settings.other_models.back().roles = {role};
  }
  for (const std::string& pair : choices.mix) {
    const auto weight =
        parse_number(add_model(settings, pair, "--mix takes WEIGHT=MODEL, as in 0.25=openai:NAME"));
    if (!weight || !(*weight > 0 && *weight < 1e9))
      throw UsageError("--mix needs a positive weight before the `=` of " + pair);
    for (ModelSettings& earlier : settings.other_models) {
      if (earlier.roles.empty() && earlier.name == settings.other_models.back().name)
        earlier.weight = 0;
    }
    settings.other_models.back().weight = *weight;
  }
}

void check(const RunSettings& settings) {
  if (settings.model.name.empty() && !settings.other_models.empty()) {
    throw UsageError("name a --model too, for the calls that no role takes");
  }
  for (int64_t i = 0; i < settings.model_count(); ++i) {
    const ModelSettings& model = settings.model_at(i);
    if (model.weight == 0) continue;
    check_model(model);
    if (!settings.max_usd || prices_of(settings, i)) continue;
    throw UsageError(
        i == 0 ? "--max-usd needs --price-in and --price-out, in dollars for a million tokens"
               : fmt::format("--max-usd needs the prices of {}: list it under `models` in a "
                             "--config file, with price_in and price_out",
                             model.name));
  }
}

}  // namespace

RunSettings settle(RunSettings base, const Choices& choices, const Task* task, Progress& progress) {
  const ConfigExtras extras =
      choices.config.empty() ? ConfigExtras() : apply_file(base, choices.config, progress);
  apply_flags(base, choices);
  apply_roles_and_mix(base, choices);
  check(base);
  if (const fs::path folder = choices.prompts.empty() ? extras.prompts : fs::path(choices.prompts);
      !folder.empty()) {
    base.prompts = PromptTemplates::read_replacements(folder);
  }
  if (const fs::path folder =
          choices.examples.empty() ? extras.examples : fs::path(choices.examples);
      !folder.empty() && task != nullptr) {
    base.example = find_example(*task, folder);
    if (!base.example)
      progress.warn("no other task under " + folder.string() + " has a best kernel to show");
  }
  return base;
}

}  // namespace hone
