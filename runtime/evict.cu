// Empties the L2 cache by reading a larger buffer. Writing one would fill the cache with dirty
// lines, and the kernel being timed would pay for writing them back.
#include <cstddef>

__global__ void hone_read_through(uint4* buffer, size_t count) {
  unsigned seen = 0;
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride) {
    const uint4 words = buffer[i];
    seen |= words.x | words.y | words.z | words.w;
  }
  // The buffer holds zeros, but the compiler cannot know that, and keeps the loads.
  if (seen != 0) buffer[0].x = seen;
}

extern "C" __attribute__((visibility("default"))) int hone_evict(void* buffer, size_t bytes) {
  hone_read_through<<<2048, 512>>>(static_cast<uint4*>(buffer), bytes / sizeof(uint4));
  return cudaGetLastError();
}
