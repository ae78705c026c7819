// Model-written. A thread merges one pack. It works out its row's weights itself, from a single
// exponential, while its loads are under way.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 1;      // tune: 1, 2, 4

struct Merged {
  const real* a;
  const float* a_lse;
  const real* b;
  const float* b_lse;
  float* lse;
  int width;

  // Those of a and b. The row's first column also writes its log-sum-exp.
  __device__ float2 weights_at(int row, int col) const {
    const float of_a = __ldg(a_lse + row);
    const float of_b = __ldg(b_lse + row);
    const float ratio = expf(-fabsf(of_a - of_b));
    if (col == 0) lse[row] = fmaxf(of_a, of_b) + logf(1 + ratio);
    const float major = __fdividef(1, 1 + ratio);
    return of_a >= of_b ? float2{major, major * ratio} : float2{major * ratio, major};
  }

  static __device__ real mix(float2 weights, float from_a, float from_b) {
    return weights.x * from_a + weights.y * from_b;
  }

  __device__ real value_at(int row, int col) const {
    const int i = row * width + col;
    return mix(weights_at(row, col), __ldg(a + i), __ldg(b + i));
  }

  __device__ Pack<real> pack_at(int row, int col) const {
    const int i = row * width + col;
    Pack<real> pack = load_pack(a + i);
    const Pack<real> from_b = load_pack(b + i);
    const float2 weights = weights_at(row, col);
#pragma unroll
    for (int k = 0; k < kPackValues; ++k) pack[k] = mix(weights, pack[k], from_b[k]);
    return pack;
  }
};

extern "C" void run(const real* a, const float* a_lse, const real* b, const float* b_lse, real* y,
                    float* lse, int64_t tokens, int64_t heads, int64_t width, void*,
                    cudaStream_t stream) {
  const Merged merged{a, a_lse, b, b_lse, lse, int(width)};
  tabulate<kThreads, kPacks>(merged, y, tokens * heads, width, stream);
}
