// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto squash = [] __device__(float v) { return tanhf(v); };
  cub_map(squash, n, stream, y, x);
}
