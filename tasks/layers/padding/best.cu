// Model-written. One pass over y in whole packs, zeros and values alike.
#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 2;      // tune: 1, 2, 4

struct Padded {
  const real* x;
  int height, width, top, left;
  Divisor out_height;

  __device__ real value_at(int out_row, int out_col) const {
    const int plane = out_height.quotient(out_row);
    const int row = out_height.remainder(out_row) - top;
    const int col = out_col - left;
    const bool inside = row >= 0 && row < height && col >= 0 && col < width;
    return inside ? __ldg(x + ((plane * height + row) * width + col)) : 0;
  }
};

extern "C" void run(const real* x, real* y, int64_t batch, int64_t channels, int64_t height,
                    int64_t width, int64_t top, int64_t bottom, int64_t left, int64_t right, void*,
                    cudaStream_t stream) {
  const int64_t out_height = top + height + bottom;
  const Padded padded{x, int(height), int(width), int(top), int(left), Divisor(out_height)};
  tabulate<kThreads, kPacks>(padded, y, batch * channels * out_height, left + width + right,
                             stream);
}
