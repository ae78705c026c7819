// Finds the maximum and the sum in one pass, rescaling the sum whenever the maximum grows.
#include "../softmax.cuh"

__global__ void online(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  float top = -FLT_MAX;
  float sum = 0;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) {
    const float value = float(x[c]);
    if (value > top) {
      sum *= expf(top - value);
      top = value;
    }
    sum += expf(value - top);
  }
  const float row_top = block_max(top);
  write_row(x, y, cols, row_top, block_sum(sum * expf(top - row_top)));
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  online<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
