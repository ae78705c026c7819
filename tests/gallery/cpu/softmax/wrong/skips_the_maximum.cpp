// Does not subtract the maximum, so large inputs overflow.
// verdict: wrong
// reason: expected
#include "../softmax.h"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r) softmax_row(x + r * cols, y + r * cols, cols, 0);
}
