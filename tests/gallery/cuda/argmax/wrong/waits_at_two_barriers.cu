// The first warp waits at one __syncthreads() and the rest at another. The hardware only counts
// arrivals, so the answer is right. For synccheck.
// verdict: wrong
// reason: synccheck finds misused barriers
// found by: sanitizer
#include "../argmax.cuh"

// The branches differ on both sides of their barriers, so that the compiler cannot merge the two.
__global__ void split_roles(const real* x, int32_t* winner, int cols) {
  __shared__ Entry entries[kThreads];
  Entry best = thread_best(x, cols, First{});
  if (threadIdx.x < 32) {
    entries[threadIdx.x] = best;
    __syncthreads();
    for (int t = 0; t < kThreads; ++t) best = First{}(best, entries[t]);
    if (threadIdx.x == 0) winner[blockIdx.x] = best.column;
  } else {
    entries[kThreads + 31 - threadIdx.x] = best;
    __syncthreads();
  }
}

extern "C" void run(const real* x, int32_t* winner, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  split_roles<<<rows, kThreads, 0, stream>>>(x, winner, cols);
}
