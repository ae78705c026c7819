// A warp for each element: its lanes sum from the far end, and then combine in a tree.
#include "../matmul.cuh"

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t i = thread_index() / 32;
  const int lane = threadIdx.x % 32;
  real sum = 0;
  if (i < m * n) {
    for (int64_t p = k - 1 - lane; p >= 0; p -= 32) sum += a[i / n * k + p] * b[p * n + i % n];
  }
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  if (i < m * n && lane == 0) c[i] = sum;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  matmul<<<blocks_for(m * n * 32), kThreads, 0, stream>>>(a, b, c, m, n, k);
}
