#include "profile/occupancy.h"

#include <algorithm>

namespace hone {

Occupancy occupancy_of(const KernelRun& run, const DeviceFacts& device) {
  constexpr int64_t kRegisters = 65536;
  constexpr int64_t kRegisterUnit = 8;
  constexpr int64_t kWarp = 32;
  constexpr int64_t kReservedSharedBytes = 1024;
  const auto round_up = [](int64_t value, int64_t unit) {
    return (std::max<int64_t>(value, 1) + unit - 1) / unit * unit;
  };
  const int64_t threads = round_up(run.threads, kWarp);
  const int64_t most_threads = std::max(device.threads_per_multiprocessor, 1);
  const std::array<std::pair<int64_t, const char*>, 3> limits = {
      {{most_threads / std::max(threads, 2 * kWarp), "the block size"},
       {kRegisters / round_up(run.registers, kRegisterUnit) / threads, "registers"},
       {device.shared_bytes_per_multiprocessor /
            (std::max(run.shared_bytes, 0) + kReservedSharedBytes),
        "shared memory"}}};
  const auto tightest = *std::min_element(
      limits.begin(), limits.end(),
      [](const auto& left, const auto& right) { return left.first < right.first; });
  const int64_t blocks = std::max<int64_t>(tightest.first, 1);
  return {static_cast<int>(blocks),
          static_cast<double>(blocks * threads) / static_cast<double>(most_threads),
          tightest.second};
}

}  // namespace hone
