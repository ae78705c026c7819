#include <hone/for_each.h>

extern "C" void reference(const real* x, const int32_t* lengths, real* y, int64_t rows,
                          int64_t cols) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t row = i / cols;
    const int64_t col = i % cols;
    y[i] = x[row * cols + (col < lengths[row] ? lengths[row] - 1 - col : col)];
  });
}
