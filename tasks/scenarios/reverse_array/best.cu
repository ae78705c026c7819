// Model-written. Whole packs are loaded from the far end and reversed in registers.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

// y, as a single row.
struct Reversed {
  const real* end;

  __device__ real value_at(int, int i) const { return __ldg(end - 1 - i); }

  __device__ Pack<real> pack_at(int, int i) const {
    const Pack<real> forwards = load_pack(end - kPackValues - i);
    Pack<real> backwards;
#pragma unroll
    for (int k = 0; k < kPackValues; ++k) backwards[k] = forwards[kPackValues - 1 - k];
    return backwards;
  }
};

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  tabulate<kThreads, kPacks>(Reversed{x + n}, y, 1, n, stream);
}
