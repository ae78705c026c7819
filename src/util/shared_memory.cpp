#include "util/shared_memory.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <bit>
#include <cstring>

#include "util/files.h"
#include "util/parallel.h"

namespace hone {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 20;
constexpr size_t kHugePageBytes = size_t{2} << 20;
constexpr int kCollapse = 25;  // MADV_COLLAPSE, of Linux 6.1

[[noreturn]] void refuse(size_t bytes) {
  throw MachineError(fmt::format("cannot map {} bytes of memory: {}", bytes, system_reason()));
}

struct stat status_of(const UniqueFd& file) {
  struct stat status {};
  fstat(file.get(), &status);
  return status;
}

UniqueFd create_sealed(size_t bytes) {
  UniqueFd file(memfd_create("hone", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  // An empty file cannot be mapped.
  if (!file.valid() || ftruncate(file.get(), static_cast<off_t>(std::max<size_t>(bytes, 1))) != 0 ||
      fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0) {
    refuse(bytes);
  }
  return file;
}

// A free address at which huge pages can be mapped, or null.
void* reserve_aligned(size_t bytes) {
  if (bytes < kHugePageBytes) return nullptr;
  const size_t room = bytes + kHugePageBytes;
  void* reserved = mmap(nullptr, room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserved == MAP_FAILED) return nullptr;
  auto* const first = static_cast<std::byte*>(reserved);
  const size_t ahead = -std::bit_cast<uintptr_t>(first) % kHugePageBytes;
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t end = ahead + (bytes + page - 1) / page * page;
  munmap(first, ahead);
  munmap(first + end, room - end);
  return first + ahead;
}

// Small pages make fresh memory seven times as dear. Few systems give a memfd huge ones unasked,
// and where this fails the small ones remain.
void ask_for_huge_pages(std::byte* data, size_t bytes) {
  for_each_chunk(bytes / kHugePageBytes, 4, [&](size_t first, size_t count) {
    // A range without any page is refused.
    for (size_t i = first; i < first + count; ++i) data[i * kHugePageBytes] = std::byte{0};
    madvise(data + first * kHugePageBytes, count * kHugePageBytes, kCollapse);
  });
}

}  // namespace

SharedMemory::SharedMemory(size_t bytes) : SharedMemory(create_sealed(bytes)) {
  ask_for_huge_pages(data_, bytes);
}

SharedMemory::SharedMemory(UniqueFd received)
    : file_(std::move(received)), size_(status_of(file_).st_size) {
  const bool frozen = (fcntl(file_.get(), F_GET_SEALS) & F_SEAL_FUTURE_WRITE) != 0;
  void* place = reserve_aligned(size_);
  void* mapped = mmap(place, size_, frozen ? PROT_READ : PROT_READ | PROT_WRITE,
                      place == nullptr ? MAP_SHARED : MAP_SHARED | MAP_FIXED, file_.get(), 0);
  if (mapped == MAP_FAILED) refuse(size_);
  data_ = static_cast<std::byte*>(mapped);
}

SharedMemory& SharedMemory::operator=(SharedMemory&& other) noexcept {
  std::swap(file_, other.file_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

SharedMemory::~SharedMemory() {
  if (data_ != nullptr) munmap(data_, size_);
}

void SharedMemory::freeze() const { fcntl(file_.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE); }

void SharedMemory::prefault() const {
  for_each_chunk(size_, 4 * kChunkBytes, [&](size_t first, size_t count) {
    madvise(data_ + first, count, MADV_POPULATE_READ);
  });
}

void SharedMemory::fill(std::byte value, size_t bytes) const {
  for_each_chunk(bytes, kChunkBytes, [&](size_t first, size_t count) {
    std::memset(data_ + first, static_cast<int>(value), count);
  });
}

uint64_t SharedMemory::identity() const { return status_of(file_).st_ino; }

size_t physical_memory_bytes() {
  return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace hone
