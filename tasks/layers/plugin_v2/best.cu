// Model-written. One pass, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto square = [] __device__(real v) { return v * v; };
  map_arrays(square, rows * cols, stream, y, x);
}
