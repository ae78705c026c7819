#pragma once

#include <cstddef>
#include <cstdint>

#include "util/unique_fd.h"

namespace hone {

// Nameless memory that another process can map once it is handed the descriptor. Its size is
// sealed, so the other side cannot make our accesses fault.
class SharedMemory {
 public:
  SharedMemory() = default;
  // Zero-filled.
  explicit SharedMemory(size_t bytes);
  // Maps a received descriptor, read-only if its owner froze it.
  explicit SharedMemory(UniqueFd received);
  SharedMemory(SharedMemory&& other) noexcept { *this = std::move(other); }
  SharedMemory& operator=(SharedMemory&& other) noexcept;
  ~SharedMemory();

  // From now on, other processes can map it for reading only.
  void freeze() const;
  // Maps every page at once, which is far quicker than faulting them in from one thread.
  void prefault() const;
  void fill(std::byte value, size_t bytes) const;

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }
  int descriptor() const { return file_.get(); }
  // The same in every process that maps this memory.
  uint64_t identity() const;

 private:
  UniqueFd file_;
  std::byte* data_ = nullptr;
  size_t size_ = 0;
};

size_t physical_memory_bytes();

}  // namespace hone
