#include <fmt/format.h>

#include "config/config.h"
#include "task/toml_field.h"

namespace hone {
namespace {

// Reads a table's keys into places, and then refuses any that was not asked for.
class TableReader {
 public:
  explicit TableReader(TomlField table) : table_(std::move(table)) {}

  std::optional<TomlField> find(const std::string& key) {
    known_.push_back(key);
    return table_.find(key);
  }

  void text(const std::string& key, std::string& place) {
    if (const auto field = find(key)) place = field->text();
  }

  void choice(const std::string& key, std::string& place, const std::vector<std::string>& choices) {
    if (const auto field = find(key)) place = field->one_of(choices);
  }

  void texts(const std::string& key, std::vector<std::string>& place,
             const std::vector<std::string>& choices = {}) {
    const auto field = find(key);
    if (!field) return;
    place.clear();
    for (const TomlField& item : field->items(R"(["one", "another"])"))
      place.push_back(choices.empty() ? item.text() : item.one_of(choices));
  }

  template <typename Place>
  void integer(const std::string& key, Place& place, int64_t least, int64_t most = INT64_MAX) {
    const auto field = find(key);
    if (!field) return;
    if (field->integer() < least)
      field->refuse(fmt::format("`{}` must be at least {}", key, least));
    if (field->integer() > most) field->refuse(fmt::format("`{}` must be at most {}", key, most));
    place = field->integer();
  }

  template <typename Place>
  void number(const std::string& key, Place& place, double least = 0) {
    const auto field = find(key);
    if (!field) return;
    if (field->number() < least) field->refuse(fmt::format("`{}` must be at least {}", key, least));
    place = field->number();
  }

  void finish() const { table_.allow_keys(known_); }

 private:
  TomlField table_;
  std::vector<std::string> known_;
};

void read_model(TableReader& reader, ModelSettings& model) {
  reader.text("base_url", model.base_url);
  reader.number("temperature", model.temperature);
  reader.number("top_p", model.top_p);
  reader.integer("max_tokens", model.max_tokens, 1);
  reader.number("idle_seconds", model.idle_seconds, 1);
  reader.text("key_variable", model.key_variable);
  reader.texts("pass_env", model.pass_env);
}

ModelSettings listed_model(const TomlField& table) {
  TableReader reader(table);
  ModelSettings model;
  reader.text("name", model.name);
  read_model(reader, model);
  reader.number("price_in", model.price_in);
  reader.number("price_out", model.price_out);
  reader.texts("roles", model.roles, {kRoles.begin(), kRoles.end()});
  reader.number("weight", model.weight);
  reader.finish();
  if (model.name.empty())
    table.refuse(R"(each of `models` needs a name, such as name = "openai:NAME")");
  return model;
}

}  // namespace

ConfigExtras read_toml_config(const fs::path& path, RunSettings& settings) {
  const toml::table table = TomlField::parse(read_text_or_throw(path), path);
  TableReader reader({table, path, "the settings"});
  ConfigExtras extras;
  if (const auto models = reader.find("models")) {
    if (table.contains("model")) models->refuse("give `model` or `models`, not both");
    for (const TomlField& item : models->items(R"([{ name = "openai:NAME" }])"))
      extras.models.push_back(listed_model(item));
  }
  reader.text("model", settings.model.name);
  read_model(reader, settings.model);
  reader.number("price_in", settings.price_in);
  reader.number("price_out", settings.price_out);
  for (const char* key : {"base_url", "temperature", "top_p", "max_tokens", "idle_seconds",
                          "key_variable", "pass_env", "price_in", "price_out"}) {
    if (!extras.models.empty() && table.contains(key))
      reader.find(key)->refuse(fmt::format("with `models`, `{}` belongs in each of them", key));
  }

  reader.choice("strategy", settings.strategy, kStrategyNames.all());
  reader.text("precision", settings.precision);
  reader.choice("timer", settings.timer, {"cupti", "events"});
  reader.integer("seed", settings.seed, 0);
  reader.integer("width", settings.width, 1, kMostWidth);
  reader.integer("max_calls", settings.max_calls, 0);
  reader.number("max_usd", settings.max_usd);
  reader.number("max_minutes", settings.max_minutes);
  reader.integer("tune_budget", settings.tune_budget, 0);
  reader.number("near_floor", settings.near_floor);
  reader.integer("plateau", settings.plateau, 0);
  reader.integer("islands", settings.islands, 1);
  reader.integer("migration_interval", settings.migration_interval, 1);
  reader.integer("population", settings.population, 1);
  if (const auto edits = reader.find("edits")) settings.edits = edits->boolean();
  reader.text("preface", settings.preface);
  reader.texts("constraints", settings.constraints);
  if (const auto folder = reader.find("prompts"))
    extras.prompts = path.parent_path() / folder->text();
  if (const auto folder = reader.find("examples"))
    extras.examples = path.parent_path() / folder->text();
  reader.finish();
  return extras;
}

}  // namespace hone
