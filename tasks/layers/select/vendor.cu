// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const int32_t* condition, const real* x, const real* y, real* out, int64_t n,
                    void*, cudaStream_t stream) {
  const auto choose = [] __device__(int32_t c, real a, real b) { return c != 0 ? a : b; };
  cub_map(choose, n, stream, out, condition, x, y);
}
