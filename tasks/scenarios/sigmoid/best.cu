// Model-written. One pass, 16 bytes at a time, with the hardware's exp2 and reciprocal.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto sigmoid = [] __device__(float v) { return quick_sigmoid(v); };
  map_arrays(sigmoid, n, stream, y, x);
}
