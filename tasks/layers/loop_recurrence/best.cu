// Model-written. The closed form, in one pass of 16-byte loads and stores.
#include "../../shared/map.cuh"

extern "C" void run(const int32_t* initial, const int32_t* delta, int32_t* y, int64_t n,
                    int32_t trips, void*, cudaStream_t stream) {
  const auto last_value = [=] __device__(int32_t start, int32_t step) {
    return start + trips * step;
  };
  map_arrays(last_value, n, stream, y, initial, delta);
}
