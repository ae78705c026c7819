// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  constexpr float kLambda = 1.05070099f;
  constexpr float kAlpha = 1.67326324f;
  const auto selu = [] __device__(float v) { return kLambda * (v > 0 ? v : kAlpha * expm1f(v)); };
  cub_map(selu, n, stream, y, x);
}
