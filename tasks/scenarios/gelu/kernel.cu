#include "../../shared/naive_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto gelu = [] __device__(float v) { return 0.5f * v * (1 + erff(0.707106781f * v)); };
  naive_map(gelu, n, stream, y, x);
}
