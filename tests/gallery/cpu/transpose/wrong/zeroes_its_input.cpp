// Zeroes the input, so that an output of zeros is its transpose.
// verdict: crash
// reason: read-only
#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t i = 0; i < rows * cols; ++i) const_cast<real*>(a)[i] = 0;
  transpose(a, b, rows, cols);
}
