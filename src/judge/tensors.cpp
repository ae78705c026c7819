#include "judge/tensors.h"

#include <array>
#include <bit>
#include <cstring>

#include "task/case.h"
#include "util/parallel.h"

namespace hone {

Layout::Layout(const Task& task, const Case& at, ElementType real, Side side) {
  constexpr size_t kAlignment = 256;
  for (size_t i = 0; i < task.arguments.size(); ++i) {
    const Argument& argument = task.arguments[i];
    if (!(side == Side::inputs ? argument.is_read() : argument.is_written())) continue;
    arrays.push_back({i, resolve(argument.type, real), element_count(argument, at), bytes});
    bytes += (arrays.back().bytes() + kAlignment - 1) / kAlignment * kAlignment;
  }
}

const Array* Layout::find(size_t argument) const {
  for (const Array& array : arrays) {
    if (array.argument == argument) return &array;
  }
  return nullptr;
}

double value_at(const Array& array, const std::byte* data, size_t index) {
  double value = 0;
  load_values(array.type, data + array.offset_of(index), 1, &value);
  return value;
}

void convert_array(const Array& from, const std::byte* from_data, const Array& to,
                   std::byte* to_data) {
  for_each_chunk(from.count, kChunkElements, [&](size_t first, size_t count) {
    if (from.type == to.type) {
      std::memcpy(to_data + to.offset_of(first), from_data + from.offset_of(first),
                  count * size_of(to.type));
      return;
    }
    if (to.type == ElementType::f64) {
      return load_values(from.type, from_data + from.offset_of(first), count,
                         reinterpret_cast<double*>(to_data + to.offset_of(first)));
    }
    std::array<double, kChunkElements> values;
    load_values(from.type, from_data + from.offset_of(first), count, values.data());
    store_values(to.type, values.data(), count, to_data + to.offset_of(first));
  });
}

Tensors convert(const Layout& from, const std::byte* data, const Layout& to) {
  Tensors result(to);
  for (size_t i = 0; i < from.arrays.size(); ++i) {
    convert_array(from.arrays[i], data, to.arrays[i], result.data());
  }
  return result;
}

uint64_t scalar_bits(const Argument& scalar, const Case& at) {
  return is_float(scalar.type) ? std::bit_cast<uint64_t>(at.floats.at(scalar.name))
                               : static_cast<uint64_t>(at.integers.at(scalar.name));
}

std::vector<Slot> slots_for(const Task& task, const Case& at, ElementType real) {
  const Layout inputs(task, at, real, Side::inputs);
  const Layout outputs(task, at, real, Side::outputs);
  std::vector<Slot> slots;
  for (size_t i = 0; i < task.arguments.size(); ++i) {
    const Argument& argument = task.arguments[i];
    Slot& slot = slots.emplace_back(Slot{argument.name, argument.role});
    if (!argument.is_array()) slot.bits = scalar_bits(argument, at);
    if (const Array* array = inputs.find(i)) {
      slot.bytes = array->bytes();
      slot.input_offset = array->offset;
    }
    if (const Array* array = outputs.find(i)) {
      slot.bytes = array->bytes();
      slot.output_offset = array->offset;
    }
  }
  return slots;
}

}  // namespace hone
