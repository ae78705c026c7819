#include "../../shared/naive_row_norm.cuh"

extern "C" void run(const real* x, const real* weight, const real* bias, real* y, int64_t rows,
                    int64_t cols, void*, cudaStream_t stream) {
  normalise_row</*kSubtractsMean=*/false><<<rows, kThreads, 0, stream>>>(x, weight, bias, y, cols);
}
