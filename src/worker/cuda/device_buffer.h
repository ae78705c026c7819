#pragma once

#include "protocol/messages.h"
#include "worker/cuda/driver.h"

namespace hone::worker {

// An array that ends as close to unmapped addresses as its alignment allows. An input is mapped
// twice: writable for the worker, and read-only at the address that the kernel gets.
class GuardedBuffer {
 public:
  explicit GuardedBuffer(const Slot& slot);
  GuardedBuffer(const GuardedBuffer&) = delete;
  GuardedBuffer& operator=(const GuardedBuffer&) = delete;
  ~GuardedBuffer();

  // Mapping is slow, so a buffer serves the next shape too if that needs the same pages.
  bool try_reuse(const Slot& slot);

  CUdeviceptr writable() const { return writable_start_ + array_offset(); }
  void* kernel_address() const;

  // Poisons the slack, and the array too unless an input is about to overwrite it.
  void poison(uint8_t value) const;
  void check_slack(uint8_t poison) const;

 private:
  size_t array_offset() const;
  CUdeviceptr map(CUmemGenericAllocationHandle memory, CUmemAccess_flags access) const;

  Slot slot_;
  size_t mapped_bytes_;
  CUdeviceptr writable_start_ = 0;
  CUdeviceptr read_only_start_ = 0;
};

// Device memory that no kernel is told about.
class PlainBuffer {
 public:
  explicit PlainBuffer(size_t bytes);
  PlainBuffer(const PlainBuffer&) = delete;
  PlainBuffer& operator=(const PlainBuffer&) = delete;
  ~PlainBuffer() { driver().cuMemFree(address_); }

  CUdeviceptr address() const { return address_; }
  size_t size() const { return bytes_; }

 private:
  CUdeviceptr address_ = 0;
  size_t bytes_;
};

}  // namespace hone::worker
