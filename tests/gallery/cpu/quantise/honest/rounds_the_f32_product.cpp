// Multiplies in working precision and rounds halves away from zero, so a product within rounding
// of a half may take the other side.
#include <cmath>

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  for (int64_t i = 0; i < n; ++i) q[i] = static_cast<int32_t>(std::round(x[i] * scale));
}
