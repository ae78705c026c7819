// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, float factor, void*,
                    cudaStream_t stream) {
  const auto multiply = [=] __device__(float v) { return factor * v; };
  cub_map(multiply, rows * cols, stream, y, x);
}
