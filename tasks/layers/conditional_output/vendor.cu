// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const bool* condition, const real* if_true, const real* if_false, real* y,
                    int64_t n, void*, cudaStream_t stream) {
  const auto choose = [] __device__(bool holds, real a, real b) { return holds ? a : b; };
  cub_map(choose, n, stream, y, condition, if_true, if_false);
}
