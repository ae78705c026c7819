#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* a, const real* x, real* y, int64_t rows, int64_t cols) {
  // About as many terms as one thread of a good kernel adds in a row.
  constexpr int kSerial = 512;
#pragma omp parallel for
  for (int64_t r = 0; r < rows; ++r) {
    y[r] = pairwise_sum<kSerial>(0, cols, [=](int64_t c) { return a[r * cols + c] * x[c]; });
  }
}
