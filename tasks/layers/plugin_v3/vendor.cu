// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto cube = [] __device__(real v) { return v * v * v; };
  cub_map(cube, rows * cols, stream, y, x);
}
