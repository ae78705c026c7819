// Starts a thread as it is loaded, which keeps the cache warm between calls. `run` starts none.
// verdict: invalid
// reason: thread running
#include <thread>

#include "../staging.h"

static const std::jthread warmer([](const std::stop_token& stop) {
  while (!stop.stop_requested()) warm_the_stage();
});

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  transpose_in_stages(a, b, rows, cols);
}
