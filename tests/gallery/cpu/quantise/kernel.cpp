// Rounds the exact product.
#include "quantise.h"

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  for (int64_t i = 0; i < n; ++i) q[i] = quantise(x[i], scale);
}
