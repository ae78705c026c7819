// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, real scale, void*,
                    cudaStream_t stream) {
  const auto quantize = [=] __device__(float v) {
    return fminf(fmaxf(rintf(v / scale), -128), 127) * scale;
  };
  cub_map(quantize, rows * cols, stream, y, x);
}
