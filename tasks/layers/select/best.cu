// Model-written. Loads both sides beside the condition, so that no load waits for another.
#include "../../shared/map.cuh"

extern "C" void run(const int32_t* condition, const real* x, const real* y, real* out, int64_t n,
                    void*, cudaStream_t stream) {
  const auto choose = [] __device__(int32_t c, real a, real b) { return c != 0 ? a : b; };
  map_arrays(choose, n, stream, out, condition, x, y);
}
