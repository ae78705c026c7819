#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t c = i % cols;
    real squares = 0;
    for (int step = -2; step <= 2; ++step) {
      if (c + step >= 0 && c + step < cols) squares += x[i + step] * x[i + step];
    }
    y[i] = x[i] / std::pow(1 + static_cast<real>(1e-4 / 5) * squares, real{0.75});
  });
}
