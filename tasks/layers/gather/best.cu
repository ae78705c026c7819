// Model-written. Each value is a trip to memory of its own, so a thread has several under way.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;     // tune: 128, 256, 512
constexpr int kPacks = 1;         // tune: 1, 2, 4
constexpr bool kBypassL1 = true;  // tune: false, true

// y, as a single row.
struct Picked {
  const real* x;
  const int32_t* index;
  int cols;

  __device__ real value_at(int, int i) const {
    const real* from = x + (i * cols + __ldg(index + i));
    return kBypassL1 ? __ldcg(from) : __ldg(from);
  }
};

extern "C" void run(const real* x, const int32_t* index, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  tabulate<kThreads, kPacks>(Picked{x, index, int(cols)}, y, 1, rows, stream);
}
