// CUB's DeviceTransform over the positions. cuDNN's own LRN is far slower on images of one pixel.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto normalised = [x, width = uint32_t(cols)] __device__(uint32_t i) {
    const uint32_t col = i % width;
    float squares = 0;
    for (int step = -2; step <= 2; ++step) {
      const float value = col + step < width ? __ldg(x + i + step) : 0;
      squares += value * value;
    }
    const float inverse_root = rsqrtf(1 + 1e-4f / 5 * squares);
    return __ldg(x + i) * inverse_root * sqrtf(inverse_root);
  };
  cub_map(normalised, rows * cols, stream, y, positions());
}
