#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) { y[i] = x[i]; });
}
