// Keeps its sums in `real`, which is right in f32 and loses most of a long row in bf16.
// verdict: wrong
// reason: (bf16,
#include "../variance.h"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  moments<real>(x, mean, variance, rows, cols);
}
