// CUB's DeviceTransform over the windows. cuDNN's pooling takes six times as long on such rows.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, int64_t window, void*,
                    cudaStream_t stream) {
  const uint32_t windows = cols / window;
  const uint32_t pitch = cols;
  const uint32_t width = window;
  const auto largest = [=] __device__(uint32_t i) {
    const real* from = x + (i / windows * pitch + i % windows * width);
    float most = from[0];
    for (uint32_t j = 1; j < width; ++j) most = fmaxf(most, from[j]);
    return most;
  };
  cub_map(largest, rows * windows, stream, y, positions());
}
