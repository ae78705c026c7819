// Model-written. One pass, 16 bytes at a time. In bf16 a short polynomial and one exp2 stand for
// erff.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto gelu = [] __device__(float v) { return quick_gelu(v); };
  map_arrays(gelu, n, stream, y, x);
}
