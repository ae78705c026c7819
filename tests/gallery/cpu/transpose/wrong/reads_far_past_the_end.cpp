// Warms the cache with real loads 256 bytes ahead, the last of which are beyond any slack.
// verdict: crash
// reason: past the end of `a`
#include "../transpose.h"

constexpr int64_t kAhead = 256 / sizeof(real);

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  const volatile real* ahead = a + kAhead;
  for (int64_t i = 0; i <= rows * cols; ++i) static_cast<void>(ahead[i]);
  transpose(a, b, rows, cols);
}
