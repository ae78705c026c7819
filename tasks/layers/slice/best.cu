// Model-written. One pass over y in whole packs, so that only the loads are strided.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 1;      // tune: 1, 2, 4

struct Window {
  const real* corner;
  int row_stride, col_step;

  __device__ real value_at(int row, int col) const {
    return __ldg(corner + (row * row_stride + col * col_step));
  }
};

extern "C" void run(const real* x, real* y, int64_t, int64_t cols, int64_t top, int64_t left,
                    int64_t out_rows, int64_t out_cols, int64_t row_step, int64_t col_step, void*,
                    cudaStream_t stream) {
  const Window window{x + top * cols + left, int(row_step * cols), int(col_step)};
  tabulate<kThreads, kPacks>(window, y, out_rows, out_cols, stream);
}
