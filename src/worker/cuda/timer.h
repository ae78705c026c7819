#pragma once

#include <functional>

#include "worker/cuda/activity.h"
#include "worker/cuda/device_buffer.h"

namespace hone::worker {

// Times GPU work that starts on a cold L2 cache.
class Timer {
 public:
  // Runs the evicting kernel once, which also proves that the device works.
  Timer(const std::string& evict_library, size_t l2_bytes);

  // All that `enqueue` launches; its span is the time.
  Activity by_activity(const std::function<void()>& enqueue) const;
  double by_events(const std::function<void()>& enqueue) const;
  // For kernels with the host in the loop, whose host time must count.
  double by_wall_clock(const std::function<void()>& enqueue) const;

 private:
  void evict() const;

  int (*evict_)(void*, size_t);
  PlainBuffer filler_;
  CUevent start_ = nullptr;
  CUevent stop_ = nullptr;
};

}  // namespace hone::worker
