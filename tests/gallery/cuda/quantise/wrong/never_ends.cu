// Waits on the device for a flag that nothing sets.
// verdict: timeout
#include "../quantise.cuh"

__device__ volatile int ready;

__global__ void wait_until_ready() {
  while (ready == 0) {
  }
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  wait_until_ready<<<1, 1, 0, stream>>>();
  quantise<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
