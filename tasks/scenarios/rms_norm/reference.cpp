#include "../../shared/row_norm.h"

extern "C" void reference(const real* x, const real* weight, const real* bias, real* y,
                          int64_t rows, int64_t cols) {
  normalise_rows</*kSubtractsMean=*/false>(x, weight, bias, y, rows, cols);
}
