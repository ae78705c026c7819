// Model-written. Every count ends at `trips`, so this is a fill.
#include "../../shared/map.cuh"

extern "C" void run(int32_t* counts, int64_t n, int32_t trips, void*, cudaStream_t stream) {
  const auto last_count = [=] __device__() { return trips; };
  map_arrays(last_count, n, stream, counts);
}
