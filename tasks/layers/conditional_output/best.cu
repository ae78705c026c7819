// Model-written. Loads both sides beside the condition, so that no load waits for another.
#include "../../shared/map.cuh"

extern "C" void run(const bool* condition, const real* if_true, const real* if_false, real* y,
                    int64_t n, void*, cudaStream_t stream) {
  const auto choose = [] __device__(bool holds, real a, real b) { return holds ? a : b; };
  map_arrays(choose, n, stream, y, condition, if_true, if_false);
}
