// Two passes over each row, in f32.
#include "variance.h"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  moments(x, mean, variance, rows, cols);
}
