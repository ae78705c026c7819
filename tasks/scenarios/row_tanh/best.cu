// Model-written. One pass, 16 bytes at a time. In bf16 it uses the hardware's tanh.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto squash = [] __device__(float v) { return quick_tanh(v); };
  map_arrays(squash, n, stream, y, x);
}
