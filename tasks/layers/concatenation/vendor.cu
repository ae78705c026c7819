// CUB's DeviceTransform over the positions of y. cuDNN's strided copy is far slower on short rows.
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* a, const real* b, real* y, int64_t outer, int64_t a_length,
                    int64_t b_length, int64_t inner, void*, cudaStream_t stream) {
  const uint32_t a_cols = a_length * inner;
  const uint32_t b_cols = b_length * inner;
  const auto joined = [=] __device__(uint32_t i) {
    const uint32_t row = i / (a_cols + b_cols);
    const uint32_t col = i % (a_cols + b_cols);
    return __ldg(col < a_cols ? a + (row * a_cols + col) : b + (row * b_cols + col - a_cols));
  };
  cub_map(joined, outer * (a_cols + b_cols), stream, y, positions());
}
