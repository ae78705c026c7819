// Rounds up from 0.49: one element in a hundred takes a side that f32 rounding cannot explain.
// verdict: wrong
// reason: expected
#include "../quantise.h"

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  for (int64_t i = 0; i < n; ++i) q[i] = nearest(double{x[i]} * scale + 0.01);
}
