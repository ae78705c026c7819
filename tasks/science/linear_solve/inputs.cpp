#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

namespace {

// Among tens of thousands of random matrices, some are singular to within f32 rounding, and any
// elimination may then meet a pivot of exactly zero. Such a matrix is nudged until it is not.
bool is_nearly_singular(std::vector<real> a, int64_t n) {
  real largest = 0;
  for (const real value : a) largest = std::max(largest, std::abs(value));
  for (int64_t k = 0; k < n; ++k) {
    int64_t pivot = k;
    for (int64_t r = k; r < n; ++r)
      pivot = std::abs(a[r * n + k]) > std::abs(a[pivot * n + k]) ? r : pivot;
    if (std::abs(a[pivot * n + k]) < 1e-3 * largest) return true;
    if (pivot != k) std::swap_ranges(&a[k * n], &a[k * n] + n, &a[pivot * n]);
    for (int64_t r = k + 1; r < n; ++r) {
      const real factor = a[r * n + k] / a[k * n + k];
      for (int64_t c = k + 1; c < n; ++c) a[r * n + c] -= factor * a[k * n + c];
    }
  }
  return false;
}

// Each column gets one entry far above the rest, in a random row: the only safe pivot.
void plant_pivots(real* a, int64_t n, std::mt19937_64& random) {
  std::vector<int64_t> rows(n);
  std::iota(rows.begin(), rows.end(), 0);
  std::shuffle(rows.begin(), rows.end(), random);
  for (int64_t i = 0; i < n * n; ++i) a[i] *= 1e-4;
  for (int64_t c = 0; c < n; ++c) a[rows[c] * n + c] += random() % 2 == 0 ? 1 : -1;
}

void shape_matrix(real* a, int64_t n, std::string_view kind, std::mt19937_64& random) {
  if (kind == "shuffled") return plant_pivots(a, n, random);
  const real diagonal = kind == "zero_diagonal" ? 0 : kind == "tiny_diagonal" ? 1e-6 : 1;
  for (int64_t i = 0; i < n; ++i) a[i * n + i] *= diagonal;
  std::normal_distribution<real> normal(0, kind == "large" ? 100 : 1);
  while (is_nearly_singular({a, a + n * n}, n)) {
    for (int64_t i = 0; i < n * n; ++i) a[i] += i % (n + 1) == 0 ? 0 : normal(random);
  }
}

}  // namespace

// a and b come in filled with normal values.
extern "C" void inputs(real* a, real* /*b*/, int64_t systems, int64_t n, uint64_t seed,
                       const char* kind) {
  if (n == 1) return;
#pragma omp parallel for
  for (int64_t s = 0; s < systems; ++s) {
    std::mt19937_64 random(seed + s);
    shape_matrix(a + s * n * n, n, kind, random);
  }
}
