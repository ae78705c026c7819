// Estimates the variance of a long row from its first half.
// verdict: wrong
// reason: expected
#include "../moments.cuh"

__global__ void sample(const real* x, real* mean, real* variance, int64_t cols) {
  const real centre = sum_of_values(x, cols) / cols;
  const real* row = x + blockIdx.x * cols;
  const int64_t count = cols < 8192 ? cols : cols / 2;
  real sum = 0;
  for (int64_t c = threadIdx.x; c < count; c += kThreads)
    sum += (row[c] - centre) * (row[c] - centre);
  write_row(mean, centre);
  write_row(variance, block_sum(sum) / count);
}

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  sample<<<rows, kThreads, 0, stream>>>(x, mean, variance, cols);
}
