#include "compile/knobs.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxKnobs = 32;
constexpr size_t kMaxValues = 256;

struct Definition {
  std::string_view name;
  std::string_view value;
};

// `#define NAME VALUE`, or `... NAME = VALUE;`. Both parts point into `code`.
std::optional<Definition> parse_definition(std::string_view code) {
  code = trim(code);
  Definition found;
  if (code.starts_with("#define")) {
    code = trim(code.substr(7));
    found.name = code.substr(0, code.find_first_of(" \t"));
    found.value = trim(code.substr(found.name.size()));
  } else if (const size_t equals = code.find('=');
             equals != std::string_view::npos && code.ends_with(';')) {
    const std::string_view left = trim(code.substr(0, equals));
    found.name = left.substr(left.find_last_of(" \t") + 1);
    found.value = trim(code.substr(equals + 1, code.size() - equals - 2));
  }
  if (!is_identifier(found.name) || found.value.empty()) return std::nullopt;
  return found;
}

bool is_plain_value(std::string_view value) {
  return !value.empty() && std::all_of(value.begin(), value.end(), [](char character) {
    return is_name_character(character) || contains(".+-:", std::string_view(&character, 1));
  });
}

std::optional<int64_t> integer_value(std::string_view value) {
  if (value == "true" || value == "false") return value == "true" ? 1 : 0;
  return parse_integer(value.substr(0, value.find_last_not_of("uUlL") + 1));
}

}  // namespace

Result<KnobSpace> KnobSpace::parse(std::string source) {
  KnobSpace space;
  space.source_ = std::move(source);
  std::vector<size_t> requirement_lines;
  size_t number = 0;
  for (const std::string_view line : split_lines(space.source_)) {
    ++number;
    const auto read = space.read_line(line);
    if (!read) return fail(fmt::format("line {}: {}", number, read.error()));
    requirement_lines.resize(space.requirements_.size(), number);
  }
  const Integers known = space.values_at(space.as_written_);
  for (size_t i = 0; i < space.requirements_.size(); ++i) {
    for (const std::string& name : space.requirements_[i].names()) {
      if (known.contains(name)) continue;
      return fail(fmt::format(
          "line {}: tune-require names `{}`, which is neither an integer knob nor a constant made "
          "of plain arithmetic; write it out in terms of the knobs",
          requirement_lines[i], name));
    }
  }
  return space;
}

Result<void> KnobSpace::read_line(std::string_view line) {
  const size_t slashes = line.find("//");
  const std::string_view code = line.substr(0, slashes);
  std::string_view comment =
      slashes == std::string_view::npos ? "" : trim(line.substr(slashes + 2));
  comment = comment.substr(0, comment.find("//"));
  if (comment.starts_with("tune:")) return add_knob(code, comment.substr(5));
  if (comment.starts_with("tune-require:")) {
    auto requirement = Expression::parse(comment.substr(13));
    if (!requirement) return fail("in tune-require, " + requirement.error());
    requirements_.push_back(std::move(*requirement));
  }
  if (contains_name(code, "constexpr") || trim(code).starts_with("#define")) {
    if (const auto constant = parse_definition(code)) {
      if (auto value = Expression::parse(constant->value))
        constants_.emplace_back(constant->name, *value);
    }
  }
  return {};
}

Result<void> KnobSpace::add_knob(std::string_view code, std::string_view list) {
  const auto definition = parse_definition(code);
  if (!definition || !is_plain_value(definition->value)) {
    return fail(
        "`// tune:` must follow one definition with a plain value on the same line, such as "
        "`constexpr int kTile = 32;` or `#define ROWS 8`");
  }
  Knob knob{std::string(definition->name),
            {},
            static_cast<size_t>(definition->value.data() - source_.data()),
            definition->value.size()};
  // A remark in parentheses may follow the values.
  for (const std::string_view item : split(list.substr(0, list.find('(')), ',')) {
    if (!is_plain_value(trim(item)) || knob.values.size() == kMaxValues) {
      return fail(fmt::format("`{}` needs up to {} values separated by commas, such as 16, 32, 64",
                              knob.name, kMaxValues));
    }
    if (!is_one_of(trim(item), knob.values)) knob.values.emplace_back(trim(item));
  }
  if (knobs_.size() == kMaxKnobs) return fail(fmt::format("keep to {} knobs", kMaxKnobs));
  const auto present = std::find(knob.values.begin(), knob.values.end(), definition->value);
  as_written_.push_back(present - knob.values.begin());
  if (present == knob.values.end()) knob.values.emplace_back(definition->value);
  knobs_.push_back(std::move(knob));
  return {};
}

double KnobSpace::size() const {
  double count = 1;
  for (const Knob& knob : knobs_) count *= static_cast<double>(knob.values.size());
  return count;
}

Integers KnobSpace::values_at(const Setting& setting) const {
  Integers values;
  for (size_t i = 0; i < knobs_.size(); ++i) {
    if (const auto value = integer_value(knobs_[i].values[setting[i]])) {
      values.emplace(knobs_[i].name, *value);
    }
  }
  for (const auto& [name, expression] : constants_) {
    if (const auto value = expression.evaluate(values)) values.emplace(name, *value);
  }
  return values;
}

bool KnobSpace::allows(const Setting& setting) const {
  if (requirements_.empty()) return true;
  const Integers values = values_at(setting);
  return std::all_of(requirements_.begin(), requirements_.end(),
                     [&](const Expression& requirement) { return requirement.holds(values); });
}

std::string KnobSpace::source_with(const Setting& setting) const {
  std::string source = source_;
  // From the back, so that the earlier offsets stay true.
  for (size_t i = knobs_.size(); i-- > 0;) {
    source.replace(knobs_[i].value_offset, knobs_[i].value_length, knobs_[i].values[setting[i]]);
  }
  return source;
}

std::string KnobSpace::describe(const Setting& setting) const {
  std::vector<std::string> parts;
  parts.reserve(knobs_.size());
  for (size_t i = 0; i < knobs_.size(); ++i) {
    parts.push_back(knobs_[i].name + "=" + knobs_[i].values[setting[i]]);
  }
  return join(parts, " ");
}

}  // namespace hone
