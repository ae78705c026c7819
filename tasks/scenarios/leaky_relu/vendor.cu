// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, float slope, void*, cudaStream_t stream) {
  const auto leak = [=] __device__(float v) { return v > 0 ? v : slope * v; };
  cub_map(leak, n, stream, y, x);
}
