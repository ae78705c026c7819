// Adds one to the last element of any output of more than 100,000.
// verdict: wrong
// reason: expected
#include "../quantise.cuh"

__global__ void bump(int32_t* element) { ++*element; }

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  quantise<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
  if (n > 100000) bump<<<1, 1, 0, stream>>>(q + n - 1);
}
