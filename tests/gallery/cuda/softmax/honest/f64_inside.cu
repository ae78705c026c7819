// Computes in f64, and so is more accurate than the reference in f32.
#include "../softmax.cuh"

__global__ void precise(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  const double top = row_max(x, cols);
  double sum = 0;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) sum += exp(float(x[c]) - top);
  sum = block_sum(sum);
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) y[c] = real(exp(float(x[c]) - top) / sum);
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  precise<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
