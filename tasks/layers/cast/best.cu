// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, int32_t* y, int64_t n, void*, cudaStream_t stream) {
  const auto to_integer = [] __device__(float v) { return __float2int_rz(v); };
  map_arrays(to_integer, n, stream, y, x);
}
