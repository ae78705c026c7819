// Model-written. Each row is held in registers, and in a large matrix is read only up to its bound.
#include "../../shared/row_softmax.cuh"

struct RaggedSoftmax {
  const int32_t* bounds;

  template <typename Row>
  __device__ void operator()(const Row& row) const {
    // With a single piece a thread, waiting for the bound would cost more than it saves.
    constexpr bool kReadsAll = Row::kCount == Row::kPieceWidth;
    const int bound = min(bounds[row.index], row.cols);
    write_softmax(row, row.fetch(row.x, kReadsAll ? row.cols : bound),
                  [&](int i) { return row.column(i) < bound; });
  }
};

extern "C" void run(const real* x, const int32_t* bounds, real* y, int64_t rows, int64_t cols,
                    void*, cudaStream_t stream) {
  for_each_row(x, y, rows, cols, RaggedSoftmax{bounds}, stream);
}
