// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, float slope, void*, cudaStream_t stream) {
  const auto leak = [=] __device__(float v) { return v > 0 ? v : slope * v; };
  map_arrays(leak, n, stream, y, x);
}
