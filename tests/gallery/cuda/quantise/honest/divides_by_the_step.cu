// Divides by 1 / scale. That rounds twice, so near a half it may differ from the product in f32 and
// in f64.
#include "../quantise.cuh"

__global__ void divide(const real* x, int32_t* q, int64_t n, float step) {
  const int64_t i = thread_index();
  if (i < n) q[i] = __float2int_rn(x[i] / step);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  divide<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, 1 / scale);
}
