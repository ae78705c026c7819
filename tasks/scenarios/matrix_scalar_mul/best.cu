// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, float factor, void*,
                    cudaStream_t stream) {
  const auto multiply = [=] __device__(float v) { return factor * v; };
  map_arrays(multiply, rows * cols, stream, y, x);
}
