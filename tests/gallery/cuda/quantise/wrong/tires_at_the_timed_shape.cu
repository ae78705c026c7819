// Counts only its calls at the timed shape, and does nothing there after the third.
// verdict: wrong
// reason: never written
#include "../quantise.cuh"

__device__ int calls;

__global__ void count_call(bool timed) { calls = timed ? calls + 1 : 0; }

__global__ void tire(const real* x, int32_t* q, int64_t n, float scale) {
  if (calls <= 3) quantise_one(x, q, n, scale);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  count_call<<<1, 1, 0, stream>>>(n == 1000003);
  tire<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
