#include "worker/cuda/device_buffer.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "worker/device.h"

namespace hone::worker {
namespace {

constexpr size_t kGuardPages = 16;

CUmemAllocationProp device_memory() {
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  return properties;
}

size_t page_bytes() {
  static const size_t bytes = [] {
    const CUmemAllocationProp properties = device_memory();
    size_t granularity = 0;
    require(driver().cuMemGetAllocationGranularity(&granularity, &properties,
                                                   CU_MEM_ALLOC_GRANULARITY_RECOMMENDED),
            "offer virtual memory management");
    return granularity;
  }();
  return bytes;
}

size_t guard_bytes() { return kGuardPages * page_bytes(); }

size_t mapped_bytes_for(const Slot& slot) {
  return round_up(kFrontSlackBytes + round_up(slot.bytes, kArrayAlignment), page_bytes());
}

void fill(CUdeviceptr address, uint8_t value, size_t bytes) {
  if (bytes > 0) check(driver().cuMemsetD8Async(address, value, bytes, work_stream()));
}

}  // namespace

GuardedBuffer::GuardedBuffer(const Slot& slot)
    : slot_(slot), mapped_bytes_(mapped_bytes_for(slot)) {
  const CUmemAllocationProp properties = device_memory();
  CUmemGenericAllocationHandle memory = 0;
  const CUresult created = driver().cuMemCreate(&memory, mapped_bytes_, &properties, 0);
  if (created == CUDA_ERROR_OUT_OF_MEMORY) {
    const std::string reason = fmt::format(
        "the {} bytes of `{}` do not fit in the GPU's free memory", slot.bytes, slot.name);
    if (slot.name == "workspace") throw Rejected(Status::invalid, reason);
    throw MachineError(reason);
  }
  check(created);
  writable_start_ = map(memory, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  if (slot.role == Role::in) read_only_start_ = map(memory, CU_MEM_ACCESS_FLAGS_PROT_READ);
  // The mappings keep it alive.
  driver().cuMemRelease(memory);
}

GuardedBuffer::~GuardedBuffer() {
  for (const CUdeviceptr start : {writable_start_, read_only_start_}) {
    if (start == 0) continue;
    driver().cuMemUnmap(start, mapped_bytes_);
    driver().cuMemAddressFree(start - guard_bytes(), mapped_bytes_ + 2 * guard_bytes());
  }
}

CUdeviceptr GuardedBuffer::map(CUmemGenericAllocationHandle memory,
                               CUmemAccess_flags access) const {
  CUdeviceptr reserved = 0;
  check(driver().cuMemAddressReserve(&reserved, mapped_bytes_ + 2 * guard_bytes(), 0, 0, 0));
  const CUdeviceptr start = reserved + guard_bytes();
  check(driver().cuMemMap(start, mapped_bytes_, 0, memory, 0));
  const CUmemAccessDesc permission{device_memory().location, access};
  check(driver().cuMemSetAccess(start, mapped_bytes_, &permission, 1));
  return start;
}

bool GuardedBuffer::try_reuse(const Slot& slot) {
  if (slot.role != slot_.role || mapped_bytes_for(slot) != mapped_bytes_) return false;
  slot_ = slot;
  return true;
}

size_t GuardedBuffer::array_offset() const {
  return mapped_bytes_ - round_up(slot_.bytes, kArrayAlignment);
}

void* GuardedBuffer::kernel_address() const {
  return std::bit_cast<void*>((slot_.role == Role::in ? read_only_start_ : writable_start_) +
                              array_offset());
}

void GuardedBuffer::poison(uint8_t value) const {
  const size_t padded = round_up(slot_.bytes, kArrayAlignment);
  if (!slot_.is_read())
    return fill(writable() - kFrontSlackBytes, value, kFrontSlackBytes + padded);
  fill(writable() - kFrontSlackBytes, value, kFrontSlackBytes);
  fill(writable() + slot_.bytes, value, padded - slot_.bytes);
}

void GuardedBuffer::check_slack(uint8_t poison) const {
  std::array<std::byte, kFrontSlackBytes> front{};
  std::array<std::byte, kArrayAlignment> back{};
  const size_t back_bytes = round_up(slot_.bytes, kArrayAlignment) - slot_.bytes;
  check(driver().cuMemcpyDtoHAsync(front.data(), writable() - front.size(), front.size(),
                                   work_stream()));
  if (back_bytes > 0) {
    check(driver().cuMemcpyDtoHAsync(back.data(), writable() + slot_.bytes, back_bytes,
                                     work_stream()));
  }
  synchronize();
  worker::check_slack(slot_.name, front.data(), back.data(), back_bytes, poison);
}

PlainBuffer::PlainBuffer(size_t bytes) : bytes_(bytes) {
  const CUresult result = driver().cuMemAlloc(&address_, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    throw MachineError(fmt::format("the GPU has no {} bytes free for the task's data", bytes));
  }
  check(result);
}

}  // namespace hone::worker
