// Does not subtract the row's maximum, so large inputs overflow.
// verdict: wrong
// reason: expected
#include "../softmax.cuh"

__global__ void unshifted(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  write_row(x, y, cols, 0, row_sum(x, cols, 0));
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  unshifted<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
