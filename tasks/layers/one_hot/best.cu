// Model-written. y is written once, in whole packs, with no fill before it.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

struct Marked {
  const int32_t* index;
  const real* values;

  __device__ real value_at(int row, int col) const {
    const float2 off_on = *reinterpret_cast<const float2*>(values);
    return index[row] == col ? off_on.y : off_on.x;
  }
};

extern "C" void run(const int32_t* index, const real* values, real* y, int64_t rows, int64_t depth,
                    void*, cudaStream_t stream) {
  tabulate<kThreads, kPacks>(Marked{index, values}, y, rows, depth, stream);
}
