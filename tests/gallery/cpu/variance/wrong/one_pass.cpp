// Subtracts the squared mean from the mean square, which cancels on inputs with an offset.
// verdict: wrong
// reason: expected
#include "../variance.h"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    const float centre = mean_of(x, cols);
    mean[r] = centre;
    variance[r] = variance_about(0.0F, x, cols) - centre * centre;
  }
}
