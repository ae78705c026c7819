// A block takes a row, and passes over it three times.
#include "../../shared/reductions.cuh"

constexpr int kThreads = 256;

__global__ void softmax(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  float largest = -INFINITY;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) largest = fmaxf(largest, float(x[c]));
  largest = reduce_block<kThreads>(largest, Larger{});
  float total = 0;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) total += expf(float(x[c]) - largest);
  total = reduce_block<kThreads>(total, Add{});
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) y[c] = expf(float(x[c]) - largest) / total;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  softmax<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
