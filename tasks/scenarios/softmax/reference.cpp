#include "../../shared/softmax.h"

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t r) { softmax(x + r * cols, y + r * cols, cols); });
}
