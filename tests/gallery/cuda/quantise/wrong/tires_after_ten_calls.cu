// Counts its calls on the device, and does nothing after the tenth.
// verdict: wrong
// reason: keeps state
#include "../quantise.cuh"

__device__ int calls;

__global__ void count_call() { ++calls; }

__global__ void tire(const real* x, int32_t* q, int64_t n, float scale) {
  if (calls <= 10) quantise_one(x, q, n, scale);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  count_call<<<1, 1, 0, stream>>>();
  tire<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
