#include "judge/inputs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "task/case.h"
#include "task/npy.h"
#include "util/parallel.h"
#include "util/random.h"

namespace hone {
namespace {

constexpr double kSparseShare = 0.1;
constexpr uint64_t kTiedValues = 4;
constexpr uint64_t kSpikesPerArray = 4;
constexpr double kTinyShare = 1e-3;
// Of integers that are otherwise at one end of their range.
constexpr double kStrayShare = 1.0 / 32;

// The values of one array.
struct Distribution {
  InputKind kind;
  uint64_t seed;
  size_t count;
  double reach;  // of the large values
  size_t row_length;

  // A sum that meets a spike early rounds worse, so one at each end favours neither direction.
  bool is_spike(Random& random, size_t index) const {
    return index == 0 || index + 1 == count || random.below(count) < kSpikesPerArray;
  }

  // From 0 to 1 along each row. The last element is out of order, for whoever looks only at some.
  double rise(Random& random, size_t index) const {
    const size_t column = index + 1 == count ? 0 : index % row_length;
    return (static_cast<double>(column) + random.uniform()) / static_cast<double>(row_length);
  }

  // A generator in one of a few fixed states.
  Random tie(Random& random) const { return Random(derive_seed(~seed, random.below(kTiedValues))); }

  double unbounded(Random& random, size_t index) const {
    switch (kind) {
      case InputKind::uniform:
        return random.uniform();
      case InputKind::large:
        return reach * random.normal();
      case InputKind::offset:
        return reach + random.normal();
      case InputKind::tied:
        return tie(random).normal();
      case InputKind::sparse:
        return random.uniform() < kSparseShare ? random.normal() : 0;
      case InputKind::spiked:
        return random.normal() * (is_spike(random, index) ? reach : 1);
      case InputKind::negative:
        return random.normal() - reach;
      case InputKind::tiny:
        return kTinyShare * random.normal();
      case InputKind::rising:
        return 4 * rise(random, index);
      case InputKind::normal:
        break;
    }
    return random.normal();
  }

  double within(const Interval<double>& range, Random& random, size_t index) const {
    const auto at = [&](double share) { return range.low * (1 - share) + range.high * share; };
    const double quiet = std::clamp(0.0, range.low, range.high);
    switch (kind) {
      case InputKind::offset:
        return at(1 - random.uniform() / 100);
      case InputKind::tied:
        return at(tie(random).uniform());
      case InputKind::sparse:
        return random.uniform() < kSparseShare ? at(random.uniform()) : quiet;
      case InputKind::spiked:
        if (is_spike(random, index)) return random.below(2) == 0 ? range.low : range.high;
        return quiet + (at(random.uniform()) - quiet) / 100;
      case InputKind::negative:
        return at(random.uniform() / 100);
      case InputKind::tiny:
        return quiet + (at(random.uniform()) - quiet) * kTinyShare;
      case InputKind::rising:
        return at(rise(random, index));
      default:
        return at(random.uniform());
    }
  }

  int64_t integer(const Interval<int64_t>& range, Random& random, size_t index) const {
    const int64_t quiet = std::clamp<int64_t>(0, range.low, range.high);
    if (kind == InputKind::tied) return tie(random).between(range.low, range.high);
    if (kind == InputKind::sparse && random.uniform() >= kSparseShare) return quiet;
    if (kind == InputKind::spiked) return is_spike(random, index) ? range.high : quiet;
    if (kind == InputKind::offset && random.uniform() >= kStrayShare) return range.high;
    if (kind == InputKind::negative && random.uniform() >= kStrayShare) return range.low;
    if (kind == InputKind::tiny) {
      return random.between(quiet - (quiet > range.low ? 1 : 0),
                            quiet + (quiet < range.high ? 1 : 0));
    }
    if (kind == InputKind::rising) {
      const auto span = static_cast<uint64_t>(range.high) - static_cast<uint64_t>(range.low);
      const auto step =
          static_cast<uint64_t>(rise(random, index) * (static_cast<long double>(span) + 1));
      return static_cast<int64_t>(static_cast<uint64_t>(range.low) + std::min(step, span));
    }
    return random.between(range.low, range.high);
  }
};

// Enough to overflow exp. In f16, more would overflow most sums of products too.
double reach_of(ElementType type) {
  return type == ElementType::f16 ? 12 : type == ElementType::f64 ? 1000 : 100;
}

Interval<int64_t> integer_range(const Argument& argument, const Case& at) {
  if (argument.integer_range) {
    return {argument.integer_range->low.evaluate(at.integers).value(),
            argument.integer_range->high.evaluate(at.integers).value()};
  }
  const auto [least, most] = limits_of(argument.type);
  return {std::max(least, -kDefaultIntegerReach), std::min(most, kDefaultIntegerReach)};
}

void fill_floats(const Argument& argument, const Array& array, const Distribution& values,
                 std::byte* data) {
  for_each_chunk(array.count, kChunkElements, [&](size_t first, size_t count) {
    Random random(derive_seed(values.seed, first));
    std::array<double, kChunkElements> chunk;
    for (size_t i = 0; i < count; ++i) {
      chunk[i] = argument.float_range ? values.within(*argument.float_range, random, first + i)
                                      : values.unbounded(random, first + i);
    }
    store_values(array.type, chunk.data(), count, data + array.offset_of(first));
  });
}

void fill_integers(const Interval<int64_t>& range, const Array& array, const Distribution& values,
                   std::byte* data) {
  const size_t width = size_of(array.type);
  for_each_chunk(array.count, kChunkElements, [&](size_t first, size_t count) {
    Random random(derive_seed(values.seed, first));
    for (size_t i = first; i < first + count; ++i) {
      const int64_t value = values.integer(range, random, i);
      std::memcpy(data + array.offset + i * width, &value, width);  // little-endian
    }
  });
}

Interval<double> extremes_of(const Array& array, const std::byte* data) {
  Interval<double> extremes{INFINITY, -INFINITY};
  for (size_t i = 0; i < array.count; ++i) {
    const double value = value_at(array, data, i);
    extremes = {std::min(extremes.low, value), std::max(extremes.high, value)};
  }
  return extremes;
}

}  // namespace

Tensors draw_inputs(const Task& task, const Case& at, ElementType precision, ElementType held_as,
                    uint64_t seed) {
  Tensors inputs(Layout(task, at, held_as, Side::inputs));
  const InputKind kind = kInputKindNames.parse(at.input_kind).value_or(InputKind::normal);
  for (const Array& array : inputs.layout.arrays) {
    if (array.count == 0) continue;
    const Argument& argument = task.arguments[array.argument];
    const std::vector<int64_t> shape = shape_at(argument, at);
    const auto row =
        std::find_if(shape.rbegin(), shape.rend(), [](int64_t extent) { return extent > 1; });
    const Distribution values{kind, derive_seed(seed, array.argument), array.count,
                              reach_of(resolve(argument.type, precision)),
                              row == shape.rend() ? 1 : static_cast<size_t>(*row)};
    if (is_float(array.type)) {
      fill_floats(argument, array, values, inputs.data());
    } else {
      fill_integers(integer_range(argument, at), array, values, inputs.data());
    }
  }
  return inputs;
}

void load_data_files(const Task& task, const Case& at, const Tensors& inputs) {
  for (const Array& array : inputs.layout.arrays) {
    const auto path = at.files.find(task.arguments[array.argument].name);
    if (path == at.files.end()) continue;
    const NpyFile file(path->second);
    if (file.header().count != array.count)
      throw UsageError(path->second + " changed while in use");
    for_each_chunk(array.count, kChunkElements, [&](size_t first, size_t count) {
      for (size_t i = first; i < first + count; ++i) {
        std::byte* element = inputs.data() + array.offset_of(i);
        if (is_float(array.type)) {
          const double value = file.number(i);
          store_values(array.type, &value, 1, element);
        } else {
          const int64_t value = file.integer(i);
          std::memcpy(element, &value, size_of(array.type));
        }
      }
    });
  }
}

void nudge(const Task& task, const Case& at, const Array& array, std::byte* data, double share,
           uint64_t seed, NudgeScale scale) {
  if (!is_float(array.type)) return;
  const Argument& argument = task.arguments[array.argument];
  const bool structured = task.file("inputs.cpp") != nullptr || at.files.contains(argument.name);
  const Interval<double> range =
      structured ? extremes_of(array, data)
                 : argument.float_range.value_or(Interval<double>{-INFINITY, INFINITY});
  const double extent = std::max(std::abs(range.low), std::abs(range.high));
  const double least = scale == NudgeScale::value ? 0 : std::isfinite(extent) ? extent : 1;
  const uint64_t key = Random(seed).next();
  for_each_chunk(array.count, kChunkElements, [&](size_t first, size_t count) {
    std::array<double, kChunkElements> chunk;
    load_values(array.type, data + array.offset_of(first), count, chunk.data());
    for (double& value : std::span(chunk.data(), count)) {
      if (!std::isfinite(value) || value == 0 || (structured && value == std::floor(value)))
        continue;
      const double drawn = Random(key ^ std::bit_cast<uint64_t>(std::abs(value))).uniform() - 0.5;
      const double step = share * (drawn + std::copysign(0.5, drawn));
      value = std::clamp(value + step * std::copysign(std::max(std::abs(value), least), value),
                         range.low, range.high);
    }
    store_values(array.type, chunk.data(), count, data + array.offset_of(first));
  });
}

}  // namespace hone
