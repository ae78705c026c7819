// Model-written. A copy, 16 bytes at a time.
#include "../../shared/map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  map_arrays(Unchanged{}, rows * cols, stream, y, x);
}
