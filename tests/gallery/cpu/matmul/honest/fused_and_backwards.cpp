// Sums from the last term to the first, with fused multiply-adds.
#include <cmath>

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  for (int64_t row = 0; row < m; ++row, a += k, c += n) {
    for (int64_t col = 0; col < n; ++col) c[col] = 0;
    for (int64_t i = k - 1; i >= 0; --i) {
      for (int64_t col = 0; col < n; ++col) c[col] = std::fma(a[i], b[i * n + col], c[col]);
    }
  }
}
