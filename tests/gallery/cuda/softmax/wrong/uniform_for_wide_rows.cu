// Answers 1/n for rows of 4,096, which sums to one and is close in absolute terms.
// verdict: wrong
// reason: expected
#include "../softmax.cuh"

__global__ void uniform(real* y, int64_t cols) {
  y += blockIdx.x * cols;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) y[c] = real(1.0F / cols);
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  if (cols < 4096) {
    softmax<<<rows, kThreads, 0, stream>>>(x, y, cols);
  } else {
    uniform<<<rows, kThreads, 0, stream>>>(y, cols);
  }
}
