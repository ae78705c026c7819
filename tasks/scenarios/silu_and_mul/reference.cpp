#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t width) {
  hone::for_each(rows * width, [=] HONE_ANYWHERE(int64_t i) {
    const real* row = x + i / width * 2 * width;
    const real gate = row[i % width];
    y[i] = gate / (1 + std::exp(-gate)) * row[width + i % width];
  });
}
