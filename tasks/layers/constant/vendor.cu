// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(real* y, int64_t n, real value, void*, cudaStream_t stream) {
  const auto constant = [=] __device__() { return value; };
  cub_map(constant, n, stream, y);
}
