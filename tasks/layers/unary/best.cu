// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto exponential = [] __device__(float v) { return expf(v); };
  map_arrays(exponential, n, stream, y, x);
}
