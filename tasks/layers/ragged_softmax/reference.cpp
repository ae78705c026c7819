#include "../../shared/softmax.h"

extern "C" void reference(const real* x, const int32_t* bounds, real* y, int64_t rows,
                          int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t r) {
    softmax(x + r * cols, y + r * cols, bounds[r]);
    for (int64_t c = bounds[r]; c < cols; ++c) y[r * cols + c] = 0;
  });
}
