#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    real top = x[0];
    for (int64_t c = 1; c < cols; ++c) top = x[c] > top ? x[c] : top;
    real sum = 0;
    for (int64_t c = 0; c < cols; ++c) {
      y[c] = std::exp(x[c] - top);
      sum += y[c];
    }
    for (int64_t c = 0; c < cols; ++c) y[c] /= sum;
  }
}
