#include "task/element_type.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace hone {
namespace {

struct BFloat16 {
  uint16_t bits;

  explicit BFloat16(double value) {
    const auto wide = std::bit_cast<uint32_t>(static_cast<float>(value));
    const bool is_nan = (wide & 0x7FFFFFFF) > 0x7F800000;  // in this form, loops over it vectorise
    bits = is_nan ? 0x7FC0 : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
  }
  explicit operator double() const { return std::bit_cast<float>(uint32_t{bits} << 16); }
};

struct Float16 {
  uint16_t bits;

  explicit Float16(double value) {
    const auto magnitude = static_cast<float>(std::abs(value));
    const auto wide = std::bit_cast<uint32_t>(magnitude);
    if (std::isnan(value)) {
      bits = 0x7E00;
    } else if (magnitude >= 65520) {
      bits = 0x7C00;
    } else if (magnitude < 0x1p-14F) {
      bits = static_cast<uint16_t>(std::nearbyint(magnitude * 0x1p24F));
    } else {
      bits = ((wide + 0xFFF + (wide >> 13 & 1)) >> 13) - ((127 - 15) << 10);
    }
    if (std::signbit(value)) bits |= 0x8000;
  }
  explicit operator double() const {
    const uint32_t rest = bits & 0x7FFFU;
    const double magnitude = rest >= 0x7C00 ? std::bit_cast<float>(rest << 13 | 0x7F800000)
                                            : std::bit_cast<float>(rest << 13) * 0x1p112;
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
  }
};

// Calls `action` with a null pointer to the C++ type that stores `type`.
template <typename Action>
auto with_storage(ElementType type, const Action& action) {
  switch (type) {
    case ElementType::f64:
      return action(static_cast<double*>(nullptr));
    case ElementType::f32:
      return action(static_cast<float*>(nullptr));
    case ElementType::f16:
      return action(static_cast<Float16*>(nullptr));
    case ElementType::bf16:
      return action(static_cast<BFloat16*>(nullptr));
    case ElementType::i8:
      return action(static_cast<int8_t*>(nullptr));
    case ElementType::u8:
    case ElementType::boolean:
      return action(static_cast<uint8_t*>(nullptr));
    case ElementType::i32:
      return action(static_cast<int32_t*>(nullptr));
    case ElementType::u32:
      return action(static_cast<uint32_t*>(nullptr));
    case ElementType::i64:
      return action(static_cast<int64_t*>(nullptr));
    case ElementType::u64:
      return action(static_cast<uint64_t*>(nullptr));
    case ElementType::real:
      break;
  }
  throw std::logic_error("`real` was not resolved to a precision");
}

}  // namespace

size_t size_of(ElementType type) {
  return with_storage(type, []<typename T>(T*) { return sizeof(T); });
}

std::string_view cpp_name(ElementType type) {
  constexpr EnumNames<ElementType, 12> kCppNames{{"real", "double", "float", "hone::f16",
                                                  "hone::bf16", "int8_t", "uint8_t", "int32_t",
                                                  "uint32_t", "int64_t", "uint64_t", "bool"}};
  return kCppNames[type];
}

double epsilon_of(ElementType type) {
  if (type == ElementType::f64) return 0x1p-52;
  if (type == ElementType::f32) return 0x1p-23;
  return type == ElementType::f16 ? 0x1p-10 : 0x1p-7;
}

std::pair<int64_t, int64_t> limits_of(ElementType type) {
  if (type == ElementType::boolean) return {0, 1};
  return with_storage(type, []<typename T>(T*) -> std::pair<int64_t, int64_t> {
    if constexpr (std::is_integral_v<T>) {
      return {std::numeric_limits<T>::min(),
              std::min<uint64_t>(std::numeric_limits<T>::max(), INT64_MAX)};
    } else {
      throw std::logic_error("a float type has no integer limits");
    }
  });
}

void load_values(ElementType type, const std::byte* from, size_t count, double* to) {
  with_storage(type, [&]<typename T>(T*) {
    const auto* values = reinterpret_cast<const T*>(from);
    for (size_t i = 0; i < count; ++i) to[i] = static_cast<double>(values[i]);
  });
}

void store_values(ElementType type, const double* from, size_t count, std::byte* to) {
  with_storage(type, [&]<typename T>(T*) {
    auto* values = reinterpret_cast<T*>(to);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(from[i]);
  });
}

double round_to(ElementType type, double value) {
  return with_storage(type,
                      [&]<typename T>(T*) { return static_cast<double>(static_cast<T>(value)); });
}

}  // namespace hone
