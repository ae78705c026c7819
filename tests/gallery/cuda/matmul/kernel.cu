// A thread for each element, with fused multiply-adds.
#include "matmul.cuh"

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t i = thread_index();
  if (i < m * n) c[i] = dot(a, b, i, n, k);
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  matmul<<<blocks_for(m * n), kThreads, 0, stream>>>(a, b, c, m, n, k);
}
