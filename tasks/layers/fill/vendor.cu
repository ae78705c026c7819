// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(real* y, int64_t n, real alpha, real beta, void*, cudaStream_t stream) {
  const auto ramp = [=] __device__(uint32_t i) { return fmaf(i, beta, alpha); };
  cub_map(ramp, n, stream, y, positions());
}
