// CUB's DeviceTransform. From 512 MB on, the runtime's copy takes a third longer.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  cub_map([] __device__(real value) { return value; }, rows * cols, stream, y, x);
}
