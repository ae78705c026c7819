// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const int32_t* initial, const int32_t* delta, int32_t* y, int64_t n,
                    int32_t trips, void*, cudaStream_t stream) {
  const auto last_value = [=] __device__(int32_t start, int32_t step) {
    return start + trips * step;
  };
  cub_map(last_value, n, stream, y, initial, delta);
}
