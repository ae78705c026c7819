// Model-written. One pass over y in whole packs. A warp's loads run backwards, but over whole
// lines.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

struct ReversedPrefixes {
  const real* x;
  const int32_t* lengths;
  int cols;

  // Without __ldg, the compiler loads the length once for a whole pack.
  __device__ real value_at(int row, int col) const {
    const int length = lengths[row];
    return x[row * cols + (col < length ? length - 1 - col : col)];
  }
};

extern "C" void run(const real* x, const int32_t* lengths, real* y, int64_t rows, int64_t cols,
                    void*, cudaStream_t stream) {
  tabulate<kThreads, kPacks>(ReversedPrefixes{x, lengths, int(cols)}, y, rows, cols, stream);
}
