#include "worker/cuda/timer.h"

#include <bit>

#include "util/clock.h"
#include "worker/device.h"
#include "worker/kernel.h"

namespace hone::worker {

// The cache is not strictly least-recently-used, so one cache's worth of reads leaves lines behind.
constexpr size_t kFillerInCaches = 4;

Timer::Timer(const std::string& evict_library, size_t l2_bytes)
    : evict_(reinterpret_cast<decltype(evict_)>(find_symbol(evict_library, "hone_evict"))),
      filler_(kFillerInCaches * l2_bytes) {
  require(driver().cuEventCreate(&start_, CU_EVENT_DEFAULT), "create an event");
  require(driver().cuEventCreate(&stop_, CU_EVENT_DEFAULT), "create an event");
  require(driver().cuMemsetD8Async(filler_.address(), 0, filler_.size(), work_stream()),
          "fill memory");
  require(static_cast<CUresult>(evict_(std::bit_cast<void*>(filler_.address()), filler_.size())),
          "launch a known kernel (is the toolkit newer than the driver?)");
  require(driver().cuCtxSynchronize(), "run a known kernel");
}

void Timer::evict() const {
  driver().cuCtxResetPersistingL2Cache();  // older cards have none, and say so
  check(static_cast<CUresult>(evict_(std::bit_cast<void*>(filler_.address()), filler_.size())));
}

Activity Timer::by_activity(const std::function<void()>& enqueue) const {
  evict();
  synchronize();
  take_activity();
  enqueue();
  synchronize();
  Activity activity = take_activity();
  if (activity.empty())
    throw Rejected(Status::invalid, "CUPTI saw no GPU work during a timed call");
  return activity;
}

double Timer::by_events(const std::function<void()>& enqueue) const {
  // No wait here: the eviction hides the time that the host needs to enqueue.
  evict();
  check(driver().cuEventRecord(start_, work_stream()));
  enqueue();
  check(driver().cuEventRecord(stop_, work_stream()));
  synchronize();
  float milliseconds = 0;
  check(driver().cuEventElapsedTime(&milliseconds, start_, stop_));
  return milliseconds * 1000.0;
}

double Timer::by_wall_clock(const std::function<void()>& enqueue) const {
  evict();
  synchronize();
  const Stopwatch watch;
  enqueue();
  synchronize();
  return watch.seconds() * 1e6;
}

}  // namespace hone::worker
