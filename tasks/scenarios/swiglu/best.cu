// Model-written. One pass, 16 bytes at a time, with the hardware's exp2 and reciprocal.
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* gate, const real* value, real* y, int64_t n, float beta, void*,
                    cudaStream_t stream) {
  const auto swiglu = [=] __device__(float g, float v) { return g * quick_sigmoid(beta * g) * v; };
  map_arrays(swiglu, n, stream, y, gate, value);
}
