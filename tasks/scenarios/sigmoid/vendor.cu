// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto sigmoid = [] __device__(float v) { return 1 / (1 + expf(-v)); };
  cub_map(sigmoid, n, stream, y, x);
}
