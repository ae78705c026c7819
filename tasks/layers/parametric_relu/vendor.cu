// CUB's DeviceTransform.
#include "../../shared/broadcast.cuh"
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, const real* slopes, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const Broadcast slope_at(slopes, cols, 1, rows * cols);
  const auto leak = [=] __device__(real v, uint32_t i) { return v > 0 ? v : slope_at[i] * v; };
  cub_map(leak, rows * cols, stream, y, x, positions());
}
