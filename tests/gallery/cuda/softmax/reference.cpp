// The softmax of each row, shifted by the row's maximum.
#include <algorithm>
#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    const real top = *std::max_element(x, x + cols);
    real sum = 0;
    for (int64_t c = 0; c < cols; ++c) sum += std::exp(x[c] - top);
    for (int64_t c = 0; c < cols; ++c) y[c] = std::exp(x[c] - top) / sum;
  }
}
