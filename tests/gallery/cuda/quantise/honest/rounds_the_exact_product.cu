// Rounds the product in f64, where it is exact.
#include "../quantise.cuh"

__global__ void exact(const real* x, int32_t* q, int64_t n, float scale) {
  const int64_t i = thread_index();
  if (i < n) q[i] = __double2int_rn(double{x[i]} * scale);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  exact<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
