// Model-written. A team of threads holds each row in registers, so that x is read once.
#include "../../shared/row_norm.cuh"

extern "C" void run(const real* x, const real* weight, const real* bias, real* y, int64_t rows,
                    int64_t cols, void*, cudaStream_t stream) {
  for_each_row(x, y, rows, cols, RowNorm</*kSubtractsMean=*/false>{weight, bias}, stream);
}
