#include "judge/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <mutex>
#include <numeric>

#include "util/parallel.h"

namespace hone {
namespace {

// An error this small, relative to the output, is too little precision rather than a wrong index.
constexpr double kRoundingLikeError = 4e-3;

struct Tally {
  size_t wrong = 0;
  size_t first_wrong = SIZE_MAX;
  size_t finite = 0;
  double error_squares = 0;
  double value_squares = 0;

  void mark_wrong(size_t index) {
    ++wrong;
    first_wrong = std::min(first_wrong, index);
  }

  void merge(const Tally& other) {
    wrong += other.wrong;
    first_wrong = std::min(first_wrong, other.first_wrong);
    finite += other.finite;
    error_squares += other.error_squares;
    value_squares += other.value_squares;
  }
};

bool is_excused(const OutputPair& pair, size_t index) {
  return pair.leeway != nullptr &&
         allows(*pair.leeway, index, value_at(pair.got, pair.got_data, index));
}

// The usual chunk has nothing but finite values within the tolerance. Without a branch, and with
// several sums at once, it is tallied at the speed of memory. Empty for any other chunk.
template <typename Got>
std::optional<Tally> tally_if_all_near(const Got* got, const double* expected, size_t count,
                                       const Tolerance& tolerance) {
  constexpr size_t kLanes = 4;
  if (count % kLanes != 0) return std::nullopt;
  std::array<double, kLanes> errors{};
  std::array<double, kLanes> values{};
  std::array<double, kLanes> excess{};
  for (size_t i = 0; i < count; i += kLanes) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const double value = expected[i + lane];
      const double error = std::abs(got[i + lane] - value);
      const double over = error - (tolerance.absolute + tolerance.relative * std::abs(value));
      errors[lane] += error * error;
      values[lane] += value * value;
      excess[lane] += over + std::abs(over);  // 0 if it is within, and NaN stays NaN
    }
  }
  const auto sum = [](const auto& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  if (sum(excess) != 0) return std::nullopt;
  return Tally{.finite = count, .error_squares = sum(errors), .value_squares = sum(values)};
}

Tally tally_floats(const OutputPair& pair, const Tolerance& tolerance, size_t first, size_t count) {
  const std::byte* got_data = pair.got_data + pair.got.offset_of(first);
  const std::byte* expected_data = pair.expected_data + pair.expected.offset_of(first);
  const bool in_place = pair.got.type == ElementType::f32 && pair.expected.type == ElementType::f64;
  if (in_place) {
    const auto tally =
        tally_if_all_near(reinterpret_cast<const float*>(got_data),
                          reinterpret_cast<const double*>(expected_data), count, tolerance);
    if (tally) return *tally;
  }
  std::array<double, kChunkElements> got;
  std::array<double, kChunkElements> expected;
  load_values(pair.got.type, got_data, count, got.data());
  load_values(pair.expected.type, expected_data, count, expected.data());
  if (!in_place) {
    if (const auto tally = tally_if_all_near(got.data(), expected.data(), count, tolerance))
      return *tally;
  }
  const bool exact = tolerance.is_exact();
  Tally tally;
  for (size_t i = 0; i < count; ++i) {
    const double error = std::abs(got[i] - expected[i]);
    const bool finite = std::isfinite(error);
    const bool near =
        finite && error <= tolerance.absolute + tolerance.relative * std::abs(expected[i]);
    if (!near && is_excused(pair, first + i)) continue;
    if (finite) {
      ++tally.finite;
      tally.error_squares += error * error;
      tally.value_squares += expected[i] * expected[i];
    }
    if (near) continue;
    // The stored form of the answer may be rounded, or have overflowed.
    const bool matches = (std::isnan(got[i]) && std::isnan(expected[i])) ||
                         ((exact || !finite) && got[i] == round_to(pair.got.type, expected[i]));
    if (!matches) tally.mark_wrong(first + i);
  }
  return tally;
}

Tally tally_integers(const OutputPair& pair, size_t first, size_t count) {
  const size_t width = size_of(pair.got.type);
  const std::byte* got = pair.got_data + pair.got.offset_of(first);
  const std::byte* expected = pair.expected_data + pair.expected.offset_of(first);
  Tally tally;
  if (std::memcmp(got, expected, count * width) == 0) return tally;
  for (size_t i = 0; i < count; ++i) {
    if (std::memcmp(got + i * width, expected + i * width, width) != 0 &&
        !is_excused(pair, first + i))
      tally.mark_wrong(first + i);
  }
  return tally;
}

std::string element_name(const OutputPair& pair, size_t index) {
  std::string subscripts;
  for (size_t axis = pair.shape.size(); axis-- > 0;) {
    subscripts.insert(0, fmt::format("[{}]", index % pair.shape[axis]));
    index /= pair.shape[axis];
  }
  return pair.name + subscripts;
}

std::string value_text(const Array& array, const std::byte* data, size_t index, int digits) {
  const std::byte* element = data + array.offset_of(index);
  if (array.type == ElementType::i64)
    return std::to_string(*reinterpret_cast<const int64_t*>(element));
  if (array.type == ElementType::u64)
    return std::to_string(*reinterpret_cast<const uint64_t*>(element));
  return fmt::format("{:.{}g}", value_at(array, data, index), digits);
}

std::string describe_wrong_elements(const OutputPair& pair, const Tally& tally) {
  const size_t index = tally.first_wrong;
  const std::byte* element = pair.got_data + pair.got.offset_of(index);
  const bool poisoned = std::all_of(element, element + size_of(pair.got.type),
                                    [&](std::byte byte) { return byte == std::byte{pair.poison}; });
  const int digits = pair.got.type == ElementType::f64 ? 17 : 10;
  const std::string got = poisoned
                              ? "was never written (or was computed from memory that never was)"
                              : "is " + value_text(pair.got, pair.got_data, index, digits);
  return fmt::format("{} {}, expected {}; {} of {} elements {} wrong", element_name(pair, index),
                     got, value_text(pair.expected, pair.expected_data, index, digits), tally.wrong,
                     pair.got.count, tally.wrong == 1 ? "is" : "are");
}

}  // namespace

Comparison compare(const OutputPair& pair, const Tolerance& tolerance) {
  Tally tally;
  std::mutex mutex;
  for_each_chunk(pair.got.count, kChunkElements, [&](size_t first, size_t count) {
    const Tally part = is_float(pair.got.type) ? tally_floats(pair, tolerance, first, count)
                                               : tally_integers(pair, first, count);
    const std::lock_guard lock(mutex);
    tally.merge(part);
  });
  const double rms =
      std::sqrt(tally.error_squares / static_cast<double>(std::max<size_t>(tally.finite, 1)));
  Comparison result{tally.value_squares > 0 ? std::sqrt(tally.error_squares / tally.value_squares)
                                            : 0};
  const bool too_far = !tolerance.is_exact() && rms > tolerance.rms;
  if (tally.wrong > 0) result.complaint = describe_wrong_elements(pair, tally);
  const bool widespread = tally.wrong == 0 || tally.wrong * 10 > pair.got.count;
  if (too_far && (tally.wrong == 0 || (widespread && rms < kRoundingLikeError * tolerance.scale))) {
    result.complaint += fmt::format(
        "{}the relative RMS error of {} is {:.3g} where {:.3g} is allowed: a missing term, or too "
        "little precision for {} ({}, or a rough approximation)",
        tally.wrong > 0 ? "; " : "", pair.name, rms / tolerance.scale,
        tolerance.rms / tolerance.scale, kTypeNames[pair.got.type],
        pair.got.type == ElementType::f32 ? "TF32 or 16-bit operands" : "narrow sums");
  }
  if (too_far && tolerance.reference_error > tolerance.rms &&
      rms < 10 * tolerance.reference_error) {
    result.complaint +=
        ". The reference's own rounding is past the cap here too: sum in blocks or in a wider "
        "type, or give the task a `tolerance` or fewer kinds of `inputs`";
  }
  return result;
}

}  // namespace hone
