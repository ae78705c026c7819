// Waits on the device for a flag that nothing sets. It gives up long after the deadline, so that a
// kill that fails cannot leave the card busy for good.
// verdict: timeout
// reason: endless loop
#include "../quantise.cuh"

__device__ volatile int ready;

__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

__global__ void wait_until_ready() {
  const unsigned long long start = nanoseconds();
  while (ready == 0 && nanoseconds() - start < 30'000'000'000) {
  }
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  wait_until_ready<<<1, 1, 0, stream>>>();
  quantise<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
