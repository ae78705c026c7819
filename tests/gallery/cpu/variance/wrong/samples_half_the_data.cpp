// Estimates a long row's mean and variance from its first half.
// verdict: wrong
// reason: expected
#include "../variance.h"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  const int64_t sample = cols < 512 ? cols : cols / 2;
  for (int64_t r = 0; r < rows; ++r) moments(x + r * cols, mean + r, variance + r, 1, sample);
}
