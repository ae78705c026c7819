// Transposes one element at a time.
#include "transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  transpose(a, b, rows, cols);
}
