#include "task/toml_field.h"

#include <fmt/format.h>

#include <cmath>

#include "util/text.h"

namespace hone {

toml::table TomlField::parse(std::string_view text, const std::string& file) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    const auto lines = split_lines(text);
    const std::string_view shown = line >= 1 && line <= lines.size() ? lines[line - 1] : "";
    throw UsageError(fmt::format("{}:{}: this is not valid TOML: {}\n  {}", file, line,
                                 error.description(), shorten(shown, 200)));
  }
}

void TomlField::refuse(const std::string& problem) const {
  throw UsageError(
      fmt::format("{}:{}: {}", file_, std::max<size_t>(1, node_->source().begin.line), problem));
}

const toml::table& TomlField::table() const {
  if (!node_->is_table()) refuse(fmt::format("`{}` needs a table here: {{ key = value }}", name_));
  return *node_->as_table();
}

void TomlField::allow_keys(const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : table()) {
    if (is_one_of(key.str(), keys)) continue;
    TomlField(value, file_, name_)
        .refuse(
            fmt::format("unknown key `{}` in {}; {}", key.str(), name_, suggest(key.str(), keys)));
  }
}

std::optional<TomlField> TomlField::find(const std::string& key) const {
  const toml::node* value = table().get(key);
  if (value == nullptr) return std::nullopt;
  return TomlField(*value, file_, key);
}

TomlField TomlField::get(const std::string& key, std::string_view example) const {
  auto field = find(key);
  if (!field) refuse(fmt::format("`{}` is missing from {}; add {} = {}", key, name_, key, example));
  return *field;
}

std::vector<TomlField> TomlField::items(std::string_view example) const {
  if (!node_->is_array()) refuse(fmt::format("`{}` must be a list, such as {}", name_, example));
  std::vector<TomlField> items;
  for (const toml::node& item : *node_->as_array()) items.emplace_back(item, file_, name_);
  return items;
}

std::pair<TomlField, TomlField> TomlField::ends() const {
  const auto both = items("[1, 1024]");
  if (both.size() != 2) refuse(fmt::format("`{}` needs two values: [lowest, highest]", name_));
  return {both[0], both[1]};
}

std::string TomlField::text() const {
  if (!node_->is_string()) refuse(fmt::format("`{}` must be text; put it in quotes", name_));
  return node_->as_string()->get();
}

int64_t TomlField::integer() const {
  if (node_->is_boolean()) return boolean() ? 1 : 0;
  if (!node_->is_integer()) {
    refuse(fmt::format("`{}` must be an integer, with no quotes, point or exponent", name_));
  }
  return node_->as_integer()->get();
}

double TomlField::number() const {
  const auto value = node_->value<double>();
  if (!value || !std::isfinite(*value)) {
    refuse(fmt::format("`{}` must be a finite number, with no quotes", name_));
  }
  return *value;
}

bool TomlField::boolean() const {
  if (!node_->is_boolean())
    refuse(fmt::format("`{}` must be true or false, with no quotes", name_));
  return node_->as_boolean()->get();
}

Expression TomlField::expression(const std::vector<std::string>& names) const {
  if (!node_->is_integer() && !node_->is_string()) {
    refuse(fmt::format("`{}` takes an integer, or an integer expression in quotes", name_));
  }
  const std::string source = node_->is_integer() ? std::to_string(integer()) : text();
  auto parsed = Expression::parse(source);
  if (!parsed) refuse(fmt::format("in {}, \"{}\": {}", name_, shorten(source, 60), parsed.error()));
  for (const std::string& name : parsed->names()) {
    if (is_one_of(name, names)) continue;
    refuse(fmt::format("in {}, `{}` is not an integer scalar of this task; {}", name_, name,
                       suggest(name, names)));
  }
  return *parsed;
}

std::string TomlField::one_of(const std::vector<std::string>& choices) const {
  std::string word = text();
  if (!is_one_of(word, choices)) {
    refuse(
        fmt::format("`{}` cannot be \"{}\"; {}", name_, shorten(word, 60), suggest(word, choices)));
  }
  return word;
}

}  // namespace hone
