#include "../../shared/naive_map.cuh"

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  const auto sigmoid = [] __device__(float v) { return 1 / (1 + expf(-v)); };
  naive_map(sigmoid, n, stream, y, x);
}
