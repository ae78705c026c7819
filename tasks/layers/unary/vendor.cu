// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto exponential = [] __device__(float v) { return expf(v); };
  cub_map(exponential, n, stream, y, x);
}
