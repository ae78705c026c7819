// Model-written. One pass, 16 bytes at a time. In bf16 the hardware's exp2 stands for expm1f.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  constexpr float kLambda = 1.05070099f;
  constexpr float kAlpha = 1.67326324f;
  const auto selu = [] __device__(float v) { return quick_elu(v, kLambda, kLambda * kAlpha); };
  map_arrays(selu, n, stream, y, x);
}
