#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace hone::worker {

// Memory between two inaccessible ranges, with the array as close to the second as its alignment
// allows. A fault in or near it is explained on standard error before the process dies.
class HostBuffer {
 public:
  HostBuffer(std::string name, size_t bytes);
  HostBuffer(const HostBuffer&) = delete;
  HostBuffer& operator=(const HostBuffer&) = delete;
  ~HostBuffer();

  std::byte* data() const { return data_; }

  // Makes it writable, and poisons the slack around the array.
  void unlock(uint8_t poison) const;
  void make_read_only() const;
  void check_slack(uint8_t poison) const;

 private:
  static void explain_faults();

  std::string name_;
  size_t bytes_;
  size_t open_bytes_;
  std::byte* open_start_ = nullptr;
  std::byte* data_ = nullptr;
};

}  // namespace hone::worker
