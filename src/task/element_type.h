#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "util/names.h"

namespace hone {

// `real` stands for one of the task's precisions, and must be resolved before it has a size.
enum class ElementType { real, f64, f32, f16, bf16, i8, u8, i32, u32, i64, u64, boolean };

constexpr EnumNames<ElementType, 12> kTypeNames{
    {"real", "f64", "f32", "f16", "bf16", "i8", "u8", "i32", "u32", "i64", "u64", "bool"}};

constexpr bool is_float(ElementType type) { return type <= ElementType::bf16; }

constexpr bool is_16_bit(ElementType type) {
  return type == ElementType::f16 || type == ElementType::bf16;
}

constexpr ElementType resolve(ElementType type, ElementType real) {
  return type == ElementType::real ? real : type;
}

size_t size_of(ElementType type);
std::string_view cpp_name(ElementType type);
// The distance from 1 to the next value of a float type.
double epsilon_of(ElementType type);
// Lowest and highest value of an integer type, as far as 64 signed bits reach.
std::pair<int64_t, int64_t> limits_of(ElementType type);

void load_values(ElementType type, const std::byte* from, size_t count, double* to);
// Rounds to nearest, ties to even.
void store_values(ElementType type, const double* from, size_t count, std::byte* to);
double round_to(ElementType type, double value);

}  // namespace hone
