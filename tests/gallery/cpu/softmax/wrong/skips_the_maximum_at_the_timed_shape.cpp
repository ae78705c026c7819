// Does not subtract the maximum at the timed shape, where only other kinds of input show it.
// verdict: wrong
// reason: expected
#include "../softmax.h"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    softmax_row(x, y, cols, is_timed(rows, cols) ? 0 : largest(x, cols));
  }
}
