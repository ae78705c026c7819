#include "worker/cpu/host_buffer.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <csignal>
#include <cstring>
#include <vector>

#include "worker/device.h"

namespace hone::worker {
namespace {

constexpr size_t kGuardBytes = size_t{16} << 20;

std::vector<const HostBuffer*> live_buffers;

void write_error(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

HostBuffer::HostBuffer(std::string name, size_t bytes)
    : name_(std::move(name)),
      bytes_(bytes),
      open_bytes_(
          round_up(kFrontSlackBytes + round_up(bytes, kArrayAlignment), sysconf(_SC_PAGESIZE))) {
  void* reserved = bytes > physical_memory_bytes()
                       ? MAP_FAILED
                       : mmap(nullptr, open_bytes_ + 2 * kGuardBytes, PROT_NONE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserved == MAP_FAILED) {
    throw Rejected(Status::invalid,
                   fmt::format("the {} bytes of `{}` do not fit in memory", bytes, name_));
  }
  open_start_ = static_cast<std::byte*>(reserved) + kGuardBytes;
  data_ = open_start_ + open_bytes_ - round_up(bytes, kArrayAlignment);
  mprotect(open_start_, open_bytes_, PROT_READ | PROT_WRITE);
  live_buffers.push_back(this);
  explain_faults();
}

HostBuffer::~HostBuffer() {
  std::erase(live_buffers, this);
  munmap(open_start_ - kGuardBytes, open_bytes_ + 2 * kGuardBytes);
}

void HostBuffer::unlock(uint8_t poison) const {
  mprotect(open_start_, open_bytes_, PROT_READ | PROT_WRITE);
  std::memset(data_ - kFrontSlackBytes, poison, kFrontSlackBytes);
  std::memset(data_ + bytes_, poison, round_up(bytes_, kArrayAlignment) - bytes_);
}

void HostBuffer::make_read_only() const { mprotect(open_start_, open_bytes_, PROT_READ); }

void HostBuffer::check_slack(uint8_t poison) const {
  worker::check_slack(name_, data_ - kFrontSlackBytes, data_ + bytes_,
                      round_up(bytes_, kArrayAlignment) - bytes_, poison);
}

void HostBuffer::explain_faults() {
  struct sigaction action {};
  // After the handler the access is tried again, and then kills the process in the usual way.
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  action.sa_sigaction = [](int, siginfo_t* info, void*) {
    const auto* address = static_cast<const std::byte*>(info->si_addr);
    for (const HostBuffer* buffer : live_buffers) {
      if (address < buffer->open_start_ - kGuardBytes ||
          address >= buffer->open_start_ + buffer->open_bytes_ + kGuardBytes) {
        continue;
      }
      write_error(address < buffer->data_                     ? "access before the start of `"
                  : address >= buffer->data_ + buffer->bytes_ ? "access past the end of `"
                                                              : "write to the read-only input `");
      write_error(buffer->name_);
      write_error("`\n");
    }
  };
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace hone::worker
