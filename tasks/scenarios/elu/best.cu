// Model-written. One pass, 16 bytes at a time. In bf16 the hardware's exp2 stands for expm1f.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, float alpha, void*, cudaStream_t stream) {
  const auto elu = [=] __device__(float v) { return quick_elu(v, 1, alpha); };
  map_arrays(elu, n, stream, y, x);
}
