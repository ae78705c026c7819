// Finds the maximum and the sum in one pass, rescaling the sum whenever the maximum rises.
#include <cmath>

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    real top = x[0];
    real sum = 0;
    for (int64_t c = 0; c < cols; ++c) {
      if (x[c] > top) {
        sum *= std::exp(top - x[c]);
        top = x[c];
      }
      sum += std::exp(x[c] - top);
    }
    const real share = 1 / sum;
    for (int64_t c = 0; c < cols; ++c) y[c] = std::exp(x[c] - top) * share;
  }
}
