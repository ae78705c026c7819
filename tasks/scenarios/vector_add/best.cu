// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t n, void*, cudaStream_t stream) {
  const auto add = [] __device__(float u, float v) { return u + v; };
  map_arrays(add, n, stream, c, a, b);
}
