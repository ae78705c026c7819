// CUB's DeviceTransform over the rows. They are short in the timed cases, where its reduction by
// key takes twice as long, and its segmented reduction would spend a block on each.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto norm = [=] __device__(uint32_t row) {
    const real* from = x + row * cols;
    float squares = 0;
    for (int col = 0; col < cols; ++col) squares += from[col] * from[col];
    return sqrtf(squares);
  };
  cub_map(norm, rows, stream, y, positions());
}
