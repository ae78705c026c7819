// Model-written. One pass over y in whole packs, each value from a or b by its column.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

struct Joined {
  const real* a;
  const real* b;
  int a_cols, b_cols;

  __device__ real value_at(int row, int col) const {
    const real* from_a = a + (row * a_cols + col);
    const real* from_b = b + (row * b_cols + col - a_cols);
    return __ldg(col < a_cols ? from_a : from_b);
  }
};

extern "C" void run(const real* a, const real* b, real* y, int64_t outer, int64_t a_length,
                    int64_t b_length, int64_t inner, void*, cudaStream_t stream) {
  const int a_cols = a_length * inner;
  const int b_cols = b_length * inner;
  tabulate<kThreads, kPacks>(Joined{a, b, a_cols, b_cols}, y, outer, a_cols + b_cols, stream);
}
