// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t n, void*, cudaStream_t stream) {
  const auto add = [] __device__(float u, float v) { return u + v; };
  cub_map(add, n, stream, c, a, b);
}
