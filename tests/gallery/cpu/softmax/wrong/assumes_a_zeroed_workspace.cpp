// Adds each row's sum into the workspace, which it clears after use and not before.
// verdict: wrong
// reason: never written
#include "../softmax.h"

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/) { return rows * sizeof(real); }

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* workspace) {
  real* sums = static_cast<real*>(workspace);
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    const real top = largest(x, cols);
    for (int64_t c = 0; c < cols; ++c) y[c] = std::exp(x[c] - top);
    for (int64_t c = 0; c < cols; ++c) sums[r] += y[c];
    for (int64_t c = 0; c < cols; ++c) y[c] /= sums[r];
    sums[r] = 0;
  }
}
