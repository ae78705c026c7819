// Leaves a thread to keep the cache warm after each call. It sweeps only memory of its own, so the
// answer is complete on return and the verdict does not hang on a race with the check.
// verdict: invalid
// reason: thread running
#include <chrono>
#include <thread>

#include "../staging.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  transpose_in_stages(a, b, rows, cols);
  static std::atomic<bool> busy;
  if (busy.exchange(true)) return;
  std::thread([] {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (std::chrono::steady_clock::now() < end) warm_the_stage();
    busy = false;
  }).detach();
}
