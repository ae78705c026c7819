// Its loop over the partial sums loads one ahead, so the last load is past the array and unused.
// verdict: wrong
// reason: stack-buffer-overflow
// found by: sanitizer
#include "../variance.h"

constexpr int kLanes = 8;

static float total(const float* sums) {
  // A volatile pointer hides the array's size, and volatile elements keep the unused load.
  const volatile float* volatile lanes = sums;
  float sum = 0;
  float next = lanes[0];
  for (int lane = 0; lane < kLanes; ++lane) {
    sum += next;
    next = lanes[lane + 1];
  }
  return sum;
}

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    float lanes[kLanes] = {};
    for (int64_t c = 0; c < cols; ++c) lanes[c * kLanes / cols] += x[c];
    const float centre = total(lanes) / cols;
    mean[r] = centre;
    variance[r] = variance_about(centre, x, cols);
  }
}
