// Sums in f64, so it is more accurate than the reference in working precision.
#include "../variance.h"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  moments<double>(x, mean, variance, rows, cols);
}
