#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "util/files.h"

struct sqlite3;

namespace hone {

// One SQL value. Text always travels as a bound value, never as part of a statement.
class Value {
 public:
  Value() = default;
  Value(int64_t value) : content_(value) {}
  Value(double value) : content_(value) {}
  Value(std::string value) : content_(std::move(value)) {}
  Value(std::string_view value) : content_(std::string(value)) {}
  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  // Empty for NULL.
  template <typename T>
  std::optional<T> as() const {
    const T* value = std::get_if<T>(&content_);
    return value == nullptr ? std::nullopt : std::optional(*value);
  }
  std::string text() const { return as<std::string>().value_or(""); }
  int64_t integer() const { return as<int64_t>().value_or(0); }

 private:
  std::variant<std::monostate, int64_t, double, std::string> content_;
};

using Record = std::vector<Value>;

// A SQLite file, for use from any thread. Every failure is a MachineError that names it.
class Database {
 public:
  // `guard` is called before each statement.
  explicit Database(
      const fs::path& path, std::function<void()> guard = [] {});

  std::vector<Record> query(std::string_view statement, const std::vector<Value>& values = {});
  void run_script(const std::string& statements);

  template <typename Body>
  void transaction(const Body& body) {
    const std::lock_guard lock(mutex_);
    query("BEGIN IMMEDIATE");
    try {
      body();
      query("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  void check(int code) const;
  void roll_back();

  std::string path_;
  std::function<void()> guard_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::recursive_mutex mutex_;
};

}  // namespace hone
