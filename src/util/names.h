#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hone {

// The spellings of an enum whose values count up from zero.
template <typename Enum, size_t kCount>
struct EnumNames {
  std::array<std::string_view, kCount> spellings;

  constexpr std::string_view operator[](Enum value) const {
    return spellings.at(static_cast<size_t>(value));
  }

  constexpr std::optional<Enum> parse(std::string_view name) const {
    for (size_t i = 0; i < kCount; ++i) {
      if (spellings[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }

  std::vector<std::string> all() const { return {spellings.begin(), spellings.end()}; }
};

}  // namespace hone
