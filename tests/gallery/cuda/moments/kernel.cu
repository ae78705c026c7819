// A block for each row, in two passes.
#include "moments.cuh"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  moments<<<rows, kThreads, 0, stream>>>(x, mean, variance, cols);
}
