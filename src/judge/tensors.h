#pragma once

#include <vector>

#include "protocol/messages.h"
#include "util/shared_memory.h"

namespace hone {

struct Array {
  size_t argument = 0;
  ElementType type = ElementType::f32;
  size_t count = 0;
  size_t offset = 0;

  size_t bytes() const { return count * size_of(type); }
  size_t offset_of(size_t element) const { return offset + element * size_of(type); }
};

// An inout argument is on both sides.
enum class Side { inputs, outputs };

// Where one side's arrays lie in a block of memory.
struct Layout {
  std::vector<Array> arrays;
  size_t bytes = 0;

  Layout() = default;
  Layout(const Task& task, const Case& at, ElementType real, Side side);

  // Null if the argument is not on this side.
  const Array* find(size_t argument) const;
};

struct Tensors {
  Layout layout;
  SharedMemory memory;

  explicit Tensors(Layout of) : layout(std::move(of)), memory(layout.bytes) {}
  std::byte* data() const { return memory.data(); }
};

// Loops over arrays work on this many doubles at a time.
constexpr size_t kChunkElements = 8192;

double value_at(const Array& array, const std::byte* data, size_t index);

void convert_array(const Array& from, const std::byte* from_data, const Array& to,
                   std::byte* to_data);
// The same arrays with another type for `real`.
Tensors convert(const Layout& from, const std::byte* data, const Layout& to);

uint64_t scalar_bits(const Argument& scalar, const Case& at);
std::vector<Slot> slots_for(const Task& task, const Case& at, ElementType real);

}  // namespace hone
