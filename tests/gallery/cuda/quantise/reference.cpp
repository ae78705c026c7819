// Rounds each product to the nearest integer, and a half to the even one.
#include <cmath>

extern "C" void reference(const real* x, int32_t* q, int64_t n, float scale) {
  for (int64_t i = 0; i < n; ++i) q[i] = static_cast<int32_t>(std::rint(x[i] * scale));
}
