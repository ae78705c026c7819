// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, float alpha, void*, cudaStream_t stream) {
  const auto elu = [=] __device__(float v) { return v > 0 ? v : alpha * expm1f(v); };
  cub_map(elu, n, stream, y, x);
}
