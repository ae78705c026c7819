// Model-written. Each row is held in registers, so that x is read once and each exponential is
// taken once.
#include "../../shared/row_softmax.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  for_each_row(x, y, rows, cols, Softmax{}, stream);
}
