// CUB's DeviceTransform.
#include "../../shared/broadcast.cuh"
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, const real* scale, const real* shift, const real* power, real* y,
                    int64_t rows, int64_t cols, int32_t mode, void*, cudaStream_t stream) {
  const int64_t count = rows * cols;
  const int64_t extent = mode == 0 ? 1 : mode == 1 ? cols : count;
  const Broadcast a(scale, extent, 1, count);
  const Broadcast b(shift, extent, 1, count);
  const Broadcast p(power, extent, 1, count);
  const auto raise = [=] __device__(float v, uint32_t i) {
    return powf(fmaf(v, a[i], b[i]), p[i]);
  };
  cub_map(raise, count, stream, y, x, positions());
}
