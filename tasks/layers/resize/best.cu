// Model-written. One pass over y in whole packs. Repeated values come from the caches, and every
// division is a multiplication.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

struct Resized {
  const real* x;
  int height, width;
  Divisor out_height, out_width;

  __device__ real value_at(int out_row, int out_col) const {
    const int plane = out_height.quotient(out_row);
    const int row = out_height.quotient(out_height.remainder(out_row) * height);
    return __ldg(x + ((plane * height + row) * width + out_width.quotient(out_col * width)));
  }
};

extern "C" void run(const real* x, real* y, int64_t planes, int64_t height, int64_t width,
                    int64_t out_height, int64_t out_width, void*, cudaStream_t stream) {
  const Resized resized{x, int(height), int(width), Divisor(out_height), Divisor(out_width)};
  tabulate<kThreads, kPacks>(resized, y, planes * out_height, out_width, stream);
}
