#include <cmath>

extern "C" void reference(const real* x, const real* bias, const real* gain, real* y, int64_t rows,
                          int64_t cols) {
#pragma omp parallel for
  for (int64_t r = 0; r < rows; ++r) {
    real* row = y + r * cols;
    real squares = 0;
    for (int64_t c = 0; c < cols; ++c) {
      const real value = x[r * cols + c] + bias[c];
      row[c] = value * (1 + std::erf(value * std::sqrt(real{0.5}))) / 2;
      squares += row[c] * row[c];
    }
    const real root = std::sqrt(squares / static_cast<real>(cols) + real{1e-5});
    for (int64_t c = 0; c < cols; ++c) row[c] = row[c] / root * gain[c];
  }
}
