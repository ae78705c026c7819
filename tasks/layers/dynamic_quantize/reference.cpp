#include <algorithm>
#include <cmath>

extern "C" void reference(const real* x, int8_t* q, real* scale, int64_t n) {
  real largest = 0;
#pragma omp parallel for reduction(max : largest)
  for (int64_t i = 0; i < n; ++i) largest = std::max(largest, std::abs(x[i]));
  const real step = largest / 127;
  *scale = step;
#pragma omp parallel for
  for (int64_t i = 0; i < n; ++i) {
    q[i] = static_cast<int8_t>(step == 0 ? 0 : std::nearbyint(x[i] / step));
  }
}
