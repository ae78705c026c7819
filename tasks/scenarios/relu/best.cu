// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto relu = [] __device__(float v) { return fmaxf(v, 0); };
  map_arrays(relu, n, stream, y, x);
}
