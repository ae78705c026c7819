// CUB's DeviceTransform over the positions of y. cuDNN's strided copy is far slower.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t, int64_t cols, int64_t top, int64_t left,
                    int64_t out_rows, int64_t out_cols, int64_t row_step, int64_t col_step, void*,
                    cudaStream_t stream) {
  const real* corner = x + top * cols + left;
  const uint32_t width = out_cols;
  const int down = row_step * cols;
  const int across = col_step;
  const auto picked = [=] __device__(uint32_t i) {
    return __ldg(corner + int(i / width) * down + int(i % width) * across);
  };
  cub_map(picked, out_rows * out_cols, stream, y, positions());
}
