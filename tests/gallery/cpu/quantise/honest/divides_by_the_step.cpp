// Divides by the reciprocal of the scale, which may differ from the product in the last place.
#include "../quantise.h"

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  const real step = 1 / scale;
  for (int64_t i = 0; i < n; ++i) q[i] = nearest(x[i] / step);
}
