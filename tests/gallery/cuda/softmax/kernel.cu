// A block for each row, in three passes.
#include "softmax.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  softmax<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
