#include <hone/for_each.h>

extern "C" void reference(const real* a, real* b, int64_t rows, int64_t cols) {
  hone::for_each(rows * cols,
                 [=] HONE_ANYWHERE(int64_t i) { b[i] = a[i % rows * cols + i / rows]; });
}
