#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "config/config.h"
#include "util/text.h"

namespace hone {
namespace {

// Kernels need more than OpenEvolve's usual 4,096 tokens and 60 seconds.
constexpr int64_t kFewTokens = 8192;
constexpr double kFewSeconds = 120;

// A mapping that knows which of its keys were read.
class Section {
 public:
  Section(const YAML::Node& node, std::string file, std::string prefix)
      : node_(node), file_(std::move(file)), prefix_(std::move(prefix)) {
    if (!node_.IsNull() && !node_.IsMap())
      refuse(node_, "this must be a mapping of keys to values");
  }

  // Null if the key is absent.
  YAML::Node take(const std::string& key) {
    read_.insert(key);
    const YAML::Node& node = node_;
    return node.IsMap() && node[key] ? node[key] : YAML::Node();
  }

  Section section(const YAML::Node& node, const std::string& name) const {
    return {node, file_, prefix_ + name + "."};
  }
  Section section(const std::string& key) { return section(take(key), key); }

  void text(const std::string& key, std::string& place) {
    const YAML::Node node = take(key);
    if (node.IsNull()) return;
    if (!node.IsScalar()) refuse(node, fmt::format("`{}` must be text", key));
    place = node.Scalar();
  }

  template <typename Number, typename Place>
  void number(const std::string& key, Place& place, Number least) {
    const YAML::Node node = take(key);
    Number value{};
    if (node.IsNull()) return;
    if (!YAML::convert<Number>::decode(node, value) || !(value >= least) || !std::isfinite(value)) {
      refuse(node, fmt::format("`{}` must be a {}number of at least {}", key,
                               std::is_integral_v<Number> ? "whole " : "", least));
    }
    place = value;
  }

  void boolean(const std::string& key, bool& place) {
    const YAML::Node node = take(key);
    if (!node.IsNull() && !YAML::convert<bool>::decode(node, place))
      refuse(node, fmt::format("`{}` must be true or false", key));
  }

  void list_ignored(std::vector<std::string>& keys) const {
    for (const auto& entry : node_) {
      const std::string key = prefix_ + entry.first.Scalar();
      if (!read_.contains(entry.first.Scalar()) && !is_one_of(key, keys)) keys.push_back(key);
    }
  }

  [[noreturn]] void refuse(const YAML::Node& node, const std::string& problem) const {
    throw UsageError(fmt::format("{}:{}: {}", file_, node.Mark().line + 1, problem));
  }

 private:
  YAML::Node node_;
  std::string file_;
  std::string prefix_;
  std::set<std::string> read_;
};

void read_model(Section& section, ModelSettings& model, ConfigExtras& extras) {
  section.text("api_base", model.base_url);
  section.number("temperature", model.temperature, 0.0);
  section.number("top_p", model.top_p, 0.0);
  section.number("max_tokens", model.max_tokens, int64_t{1});
  section.number("timeout", model.idle_seconds, 1.0);
  std::string key;
  section.text("api_key", key);
  if (key.starts_with("${") && key.ends_with('}')) {
    model.key_variable = key.substr(2, key.size() - 3);
  } else if (!key.empty()) {
    extras.warnings.emplace_back(
        "`api_key` is not used, since a run stores its settings: write ${VARIABLE}, or set "
        "OPENAI_API_KEY");
  }
}

void read_models(Section& llm, RunSettings& settings, ConfigExtras& extras,
                 std::vector<std::string>& ignored) {
  ModelSettings shared;
  read_model(llm, shared, extras);
  const auto add = [&](Section& section, ModelSettings model, const std::string& name_key,
                       const std::string& weight_key) {
    section.text(name_key, model.name);
    section.number(weight_key, model.weight, 0.0);
    if (model.name.empty()) return;
    model.name.insert(0, "openai:");
    extras.models.push_back(std::move(model));
  };
  const YAML::Node listed = llm.take("models");
  if (!listed.IsNull() && !listed.IsSequence()) llm.refuse(listed, "`models` must be a list");
  for (const YAML::Node& item : listed) {
    Section section = llm.section(item, "models");
    ModelSettings model = shared;
    read_model(section, model, extras);
    add(section, model, "name", "weight");
    section.list_ignored(ignored);
  }
  if (extras.models.empty()) {
    add(llm, shared, "primary_model", "primary_model_weight");
    shared.weight = 0.2;  // as in OpenEvolve
    add(llm, shared, "secondary_model", "secondary_model_weight");
  }
  if (extras.models.empty()) {
    shared.name = settings.model.name;
    shared.weight = 1;
    settings.model = shared;
  }
  if (shared.max_tokens.value_or(kFewTokens) < kFewTokens || shared.idle_seconds < kFewSeconds) {
    extras.warnings.emplace_back(
        "`llm.max_tokens` or `llm.timeout` is low for kernels, and may cut replies off; without "
        "them hone allows far more");
  }
}

}  // namespace

ConfigExtras read_openevolve_config(const fs::path& path, RunSettings& settings) try {
  Section top(YAML::Load(read_text_or_throw(path)), path, "");
  ConfigExtras extras;
  std::vector<std::string> ignored;
  settings.strategy = kStrategyNames[Strategy::evolve];
  top.number("max_iterations", settings.max_calls, int64_t{0});
  top.number("random_seed", settings.seed, int64_t{0});
  top.boolean("diff_based_evolution", settings.edits);
  Section llm = top.section("llm");
  read_models(llm, settings, extras, ignored);
  Section prompt = top.section("prompt");
  prompt.text("system_message", settings.preface);
  Section database = top.section("database");
  database.number("population_size", settings.population, int64_t{1});
  database.number("num_islands", settings.islands, int64_t{1});
  database.number("migration_interval", settings.migration_interval, int64_t{1});
  Section evaluator = top.section("evaluator");
  for (const Section* section : {&top, &llm, &prompt, &database, &evaluator})
    section->list_ignored(ignored);
  if (!ignored.empty()) extras.warnings.push_back("these keys are ignored: " + join(ignored, ", "));
  return extras;
} catch (const YAML::Exception& error) {
  throw UsageError(fmt::format("{}:{}: this is not valid YAML: {}", path.string(),
                               error.mark.line + 1, error.msg));
}

}  // namespace hone
