// Model-written. A thread loads a pack from each half of a row, and the sigmoid takes two special-
// function instructions.
#include "../../shared/fast_activations.cuh"
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 1;      // tune: 1, 2, 4

__device__ __forceinline__ real gated(float gate, float value) {
  return gate * quick_sigmoid(gate) * value;
}

struct GatedHalves {
  const real* x;
  int width;

  __device__ real value_at(int row, int col) const {
    const real* gate = x + (2 * row * width + col);
    return gated(__ldg(gate), __ldg(gate + width));
  }

  __device__ Pack<real> pack_at(int row, int col) const {
    const real* from = x + (2 * row * width + col);
    const Pack<real> gates = load_pack(from);
    Pack<real> values = load_pack(from + width);
#pragma unroll
    for (int k = 0; k < kPackValues; ++k) values[k] = gated(gates[k], values[k]);
    return values;
  }
};

extern "C" void run(const real* x, real* y, int64_t rows, int64_t width, void*,
                    cudaStream_t stream) {
  tabulate<kThreads, kPacks>(GatedHalves{x, int(width)}, y, rows, width, stream);
}
