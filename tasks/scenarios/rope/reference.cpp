#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t width) {
  hone::for_each(rows * width / 2, [=] HONE_ANYWHERE(int64_t pair) {
    const int64_t i = 2 * pair;
    const int64_t row = i / width;
    const real angle = row * std::pow(real(10000), -real(i % width) / width);
    const real cosine = std::cos(angle);
    const real sine = std::sin(angle);
    y[i] = x[i] * cosine - x[i + 1] * sine;
    y[i + 1] = x[i] * sine + x[i + 1] * cosine;
  });
}
