#pragma once

// toml++ 3.3 asserts on some malformed text that it then reports properly. With NDEBUG it would
// assume the assertion instead.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "task/expression.h"
#include "util/names.h"

namespace hone {

// A value in a TOML file that knows where it stands. Every accessor either returns what it
// promises or throws a UsageError with the file, the line and the cure.
class TomlField {
 public:
  TomlField(const toml::node& node, std::string file, std::string name)
      : node_(&node), file_(std::move(file)), name_(std::move(name)) {}

  static toml::table parse(std::string_view text, const std::string& file);

  [[noreturn]] void refuse(const std::string& problem) const;

  bool is_table() const { return node_->is_table(); }
  void allow_keys(const std::vector<std::string>& keys) const;
  std::optional<TomlField> find(const std::string& key) const;
  // `example` is shown when the key is missing.
  TomlField get(const std::string& key, std::string_view example) const;
  std::vector<TomlField> items(std::string_view example) const;
  std::pair<TomlField, TomlField> ends() const;

  std::string text() const;
  int64_t integer() const;
  double number() const;
  bool boolean() const;
  // An integer, or text over the given names.
  Expression expression(const std::vector<std::string>& names) const;
  std::string one_of(const std::vector<std::string>& choices) const;

  template <typename Enum, size_t kCount>
  Enum choice(const EnumNames<Enum, kCount>& names) const {
    return *names.parse(one_of(names.all()));
  }

 private:
  const toml::table& table() const;

  const toml::node* node_;
  std::string file_;
  std::string name_;
};

}  // namespace hone
