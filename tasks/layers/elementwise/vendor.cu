// CUB's DeviceTransform.
#include "../../shared/broadcast.cuh"
#include "../../shared/cub_map.cuh"

extern "C" void run(const real* a, const real* b, real* y, int64_t rows, int64_t cols,
                    int32_t a_has_rows, int32_t a_has_cols, int32_t b_has_rows, int32_t b_has_cols,
                    void*, cudaStream_t stream) {
  const Broadcast wide_a = broadcast_matrix(a, a_has_rows, a_has_cols, rows, cols);
  const Broadcast wide_b = broadcast_matrix(b, b_has_rows, b_has_cols, rows, cols);
  if (a_has_rows && a_has_cols && b_has_rows && b_has_cols) {
    cub_map(cuda::std::plus<>{}, rows * cols, stream, y, a, b);
  } else if (a_has_rows && a_has_cols) {
    const auto add_b = [=] __device__(real v, uint32_t i) { return v + wide_b[i]; };
    cub_map(add_b, rows * cols, stream, y, a, positions());
  } else {
    const auto sum_at = [=] __device__(uint32_t i) { return wide_a[i] + wide_b[i]; };
    cub_map(sum_at, rows * cols, stream, y, positions());
  }
}
