#include <hone/for_each.h>

extern "C" void reference(const real* x, const int32_t* index, real* y, int64_t rows,
                          int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t row) { y[row] = x[row * cols + index[row]]; });
}
