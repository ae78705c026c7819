#include "../../shared/moments.h"

extern "C" void reference(const real* x, const float* weight, const float* bias, real* y,
                          int64_t rows, int64_t cols) {
  hone::for_each(cols, [=] HONE_ANYWHERE(int64_t c) {
    const real mean = mean_of(x + c, rows, cols);
    const real spread = spread_about(mean, x + c, rows, cols);
    for (int64_t r = 0; r < rows; ++r) {
      y[r * cols + c] = (x[r * cols + c] - mean) / spread * weight[c] + bias[c];
    }
  });
}
