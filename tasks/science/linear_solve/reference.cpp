#include <algorithm>
#include <cmath>
#include <vector>

// Gaussian elimination with partial pivoting. `x` comes in as the right-hand side.
static void solve(real* a, real* x, int64_t n) {
  for (int64_t k = 0; k < n; ++k) {
    int64_t pivot = k;
    for (int64_t r = k + 1; r < n; ++r) {
      if (std::abs(a[r * n + k]) > std::abs(a[pivot * n + k])) pivot = r;
    }
    for (int64_t c = k; c < n; ++c) std::swap(a[k * n + c], a[pivot * n + c]);
    std::swap(x[k], x[pivot]);
    for (int64_t r = k + 1; r < n; ++r) {
      const real factor = a[r * n + k] / a[k * n + k];
      for (int64_t c = k + 1; c < n; ++c) a[r * n + c] -= factor * a[k * n + c];
      x[r] -= factor * x[k];
    }
  }
  for (int64_t r = n - 1; r >= 0; --r) {
    for (int64_t c = r + 1; c < n; ++c) x[r] -= a[r * n + c] * x[c];
    x[r] /= a[r * n + r];
  }
}

extern "C" void reference(const real* a, const real* b, real* x, int64_t systems, int64_t n) {
#pragma omp parallel for
  for (int64_t s = 0; s < systems; ++s) {
    std::vector<real> matrix(a + s * n * n, a + (s + 1) * n * n);
    std::copy_n(b + s * n, n, x + s * n);
    solve(matrix.data(), x + s * n, n);
  }
}
