// CUB's DeviceTransform, over positions so that only the chosen array is read.
#include "../../shared/cub_map.cuh"

extern "C" void run(const bool* condition, const real* if_true, const real* if_false, real* y,
                    int64_t n, void*, cudaStream_t stream) {
  const auto chosen = [=] __device__(uint32_t i) {
    return __ldg((*condition ? if_true : if_false) + i);
  };
  cub_map(chosen, n, stream, y, positions());
}
