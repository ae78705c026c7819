// Subtracts each row's maximum, exponentiates and divides by the sum.
#include "softmax.h"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  softmax(x, y, rows, cols);
}
