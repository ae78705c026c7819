#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  template <typename Json>
  static void to_json(Json& json, const std::optional<T>& value) {
    json = value ? Json(*value) : Json(nullptr);
  }

  template <typename Json>
  static void from_json(const Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional<T>(json.template get<T>());
  }
};

namespace hone {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

// One line. Bytes that are not UTF-8, as in a log cut inside a character, are replaced.
template <typename AnyJson>
std::string to_line(const AnyJson& json) {
  return json.dump(-1, ' ', false, AnyJson::error_handler_t::replace);
}

}  // namespace hone
