#include "../../shared/naive_map.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t n, void*, cudaStream_t stream) {
  const auto add = [] __device__(float u, float v) { return u + v; };
  naive_map(add, n, stream, c, a, b);
}
