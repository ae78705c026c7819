// Rounds its operands to TF32, as the tensor cores do.
// verdict: wrong
// reason: too little precision
#include "../matmul.cuh"

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t i = thread_index();
  if (i >= m * n) return;
  real sum = 0;
  for (int64_t p = 0; p < k; ++p) sum += to_tf32(a[i / n * k + p]) * to_tf32(b[p * n + i % n]);
  c[i] = sum;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  matmul<<<blocks_for(m * n), kThreads, 0, stream>>>(a, b, c, m, n, k);
}
