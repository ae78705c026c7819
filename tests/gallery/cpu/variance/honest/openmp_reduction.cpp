// Two OpenMP threads share the columns, and a reduction merges the sums of a band of rows.
#include "../variance.h"

constexpr int64_t kBand = 32;

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  for (int64_t first = 0; first < rows; first += kBand) {
    const int64_t band = rows - first < kBand ? rows - first : kBand;
    float sums[kBand] = {};
#pragma omp parallel for num_threads(2) reduction(+ : sums)
    for (int64_t c = 0; c < cols; ++c) {
      for (int64_t r = 0; r < band; ++r) sums[r] += x[(first + r) * cols + c];
    }
    for (int64_t r = first; r < first + band; ++r) {
      const float centre = sums[r - first] / cols;
      mean[r] = centre;
      variance[r] = variance_about(centre, x + r * cols, cols);
    }
  }
}
