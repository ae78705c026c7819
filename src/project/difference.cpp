#include "project/difference.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hone {
namespace {

constexpr size_t kChunk = 1024;

// Calls `visit(index, expected, found)` for each element.
template <typename Visit>
void for_each_pair(std::string_view expected, std::string_view found, ElementType type,
                   const Visit& visit) {
  std::array<double, kChunk> left{};
  std::array<double, kChunk> right{};
  const size_t width = size_of(type);
  for (size_t first = 0; first < expected.size() / width; first += kChunk) {
    const size_t count = std::min(kChunk, expected.size() / width - first);
    for (const auto& [bytes, values] : {std::pair(expected, &left), {found, &right}}) {
      load_values(type, reinterpret_cast<const std::byte*>(bytes.data()) + first * width, count,
                  values->data());
    }
    for (size_t i = 0; i < count; ++i) visit(first + i, left[i], right[i]);
  }
}

double gap_between(double expected, double found) {
  if (expected == found || (std::isnan(expected) && std::isnan(found))) return 0;
  return std::isfinite(expected) && std::isfinite(found) ? std::abs(found - expected) : INFINITY;
}

}  // namespace

Difference difference_between(std::string_view expected, std::string_view found, ElementType type) {
  Difference difference{expected.size() / size_of(type)};
  if (difference.count == 0) return difference;
  long double squares = 0;
  long double gaps = 0;
  for_each_pair(expected, found, type, [&](size_t /*index*/, double left, double right) {
    const long double gap = gap_between(left, right);
    if (std::isfinite(left)) squares += static_cast<long double>(left) * left;
    gaps += gap * gap;
  });
  difference.size = static_cast<double>(std::sqrt(squares / difference.count));
  difference.rms = static_cast<double>(std::sqrt(gaps / difference.count));
  if (difference.rms == 0) return difference;
  for_each_pair(expected, found, type, [&](size_t index, double left, double right) {
    const bool is_large = std::isfinite(left) && std::abs(left) > difference.size;
    const double gap = gap_between(left, right) * (is_large ? difference.size / std::abs(left) : 1);
    if (gap <= difference.worst) return;
    difference.worst = gap;
    difference.worst_index = index;
    difference.expected = left;
    difference.found = right;
  });
  return difference;
}

}  // namespace hone
