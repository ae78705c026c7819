#include "../../shared/naive_map.cuh"

extern "C" void run(const real* gate, const real* value, real* y, int64_t n, float beta, void*,
                    cudaStream_t stream) {
  const auto swiglu = [=] __device__(float g, float v) { return g / (1 + expf(-beta * g)) * v; };
  naive_map(swiglu, n, stream, y, gate, value);
}
