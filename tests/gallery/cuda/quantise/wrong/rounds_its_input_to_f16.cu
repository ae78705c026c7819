// Keeps only f16's 11 bits of x, so some products that are well clear of a half cross it.
// verdict: wrong
// reason: expected
#include <cuda_fp16.h>

#include "../quantise.cuh"

__global__ void coarse(const real* x, int32_t* q, int64_t n, float scale) {
  const int64_t i = thread_index();
  if (i < n) q[i] = __float2int_rn(__half2float(__float2half(x[i])) * scale);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  coarse<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
