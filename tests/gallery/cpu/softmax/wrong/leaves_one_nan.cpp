// Right but for one NaN in the middle, which a comparison by `error > bound` would let through.
// verdict: wrong
// reason: nan, expected
#include "../softmax.h"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  softmax(x, y, rows, cols);
  y[rows * cols / 2] = NAN;
}
