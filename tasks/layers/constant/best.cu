// Model-written. Nothing but 16-byte stores.
#include "../../shared/map.cuh"

extern "C" void run(real* y, int64_t n, real value, void*, cudaStream_t stream) {
  const auto constant = [=] __device__() { return value; };
  map_arrays(constant, n, stream, y);
}
