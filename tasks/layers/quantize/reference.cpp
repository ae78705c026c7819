#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols, real scale) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) {
    const real level = std::rint(x[i] / scale);
    y[i] = std::fmin(std::fmax(level, real(-128)), real(127)) * scale;
  });
}
