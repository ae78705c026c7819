// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(int32_t* counts, int64_t n, int32_t trips, void*, cudaStream_t stream) {
  const auto last_count = [=] __device__() { return trips; };
  cub_map(last_count, n, stream, counts);
}
