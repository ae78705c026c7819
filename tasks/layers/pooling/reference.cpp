#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols, int64_t window) {
  const int64_t windows = cols / window;
  hone::for_each(rows * windows, [=] HONE_ANYWHERE(int64_t i) {
    const real* values = x + i / windows * cols + i % windows * window;
    real largest = values[0];
    for (int64_t k = 1; k < window; ++k) largest = std::fmax(largest, values[k]);
    y[i] = largest;
  });
}
