// CUB's DeviceTransform.
#include "../../shared/cub_map.cuh"

extern "C" void run(const int8_t* x, real* y, int64_t n, int32_t zero_point, real scale, void*,
                    cudaStream_t stream) {
  const auto dequantize = [=] __device__(int q) { return (q - zero_point) * scale; };
  cub_map(dequantize, n, stream, y, x);
}
