// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto relu = [] __device__(float v) { return fmaxf(v, 0); };
  cub_map(relu, n, stream, y, x);
}
