#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, const real* scale, const real* shift, const real* power,
                          real* y, int64_t rows, int64_t cols, int32_t mode) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t k = mode == 0 ? 0 : mode == 1 ? i % cols : i;
    y[i] = std::pow(x[i] * scale[k] + shift[k], power[k]);
  });
}
