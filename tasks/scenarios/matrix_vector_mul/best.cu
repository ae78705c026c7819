// Model-written. A team of threads streams several rows at once, so that each pack of x is loaded
// once for all of them. The team is a block for long rows, and a warp for short ones.
#include "../../shared/launch.cuh"
#include "../../shared/packs.cuh"
#include "../../shared/reductions.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kRows = 4;       // tune: 1, 2, 4, 8
constexpr int kUnroll = 2;     // tune: 1, 2, 4
// tune-require: kRows * kUnroll <= 8
constexpr int kLongRow = 2048;

// kWidth is a whole pack, or 1 where rows are not aligned.
template <int kWidth>
__device__ __forceinline__ Pack<real> load_values(const real* from) {
  if constexpr (kWidth == 1) {
    return {{*from}};
  } else {
    return load_pack(from);
  }
}

template <int kTeam, int kWidth>
__global__ __launch_bounds__(kThreads, 1024 / kThreads) void multiply(const real* __restrict__ a,
                                                                      const real* __restrict__ x,
                                                                      real* y, int rows, int cols) {
  const int member = threadIdx.x % kTeam;
  const int first_row = (blockIdx.x * (kThreads / kTeam) + threadIdx.x / kTeam) * kRows;
  float sums[kRows] = {};
#pragma unroll kUnroll
  for (int c = member * kWidth; c < cols; c += kTeam * kWidth) {
    const Pack<real> of_x = load_values<kWidth>(x + c);
    Pack<real> of_a[kRows];
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      of_a[r] = load_values<kWidth>(a + min(first_row + r, rows - 1) * cols + c);
    }
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      // Summing a pack on its own shortens the chain of roundings.
      float of_pack = 0;
#pragma unroll
      for (int i = 0; i < kWidth; ++i) of_pack += float(of_a[r][i]) * float(of_x[i]);
      sums[r] += of_pack;
    }
  }
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const float sum =
        kTeam == 32 ? reduce_lanes(sums[r], Add{}) : reduce_block<kThreads>(sums[r], Add{});
    if (member == 0 && first_row + r < rows) y[first_row + r] = sum;
  }
}

template <int kTeam>
void multiply_in_teams(const real* a, const real* x, real* y, int rows, int cols,
                       cudaStream_t stream) {
  constexpr int kWidth = Pack<real>::kCount;
  const auto kernel = cols % kWidth == 0 ? multiply<kTeam, kWidth> : multiply<kTeam, 1>;
  kernel<<<divide_up(rows, kThreads / kTeam * kRows), kThreads, 0, stream>>>(a, x, y, rows, cols);
}

extern "C" void run(const real* a, const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  (cols < kLongRow ? multiply_in_teams<32> : multiply_in_teams<kThreads>)(a, x, y, rows, cols,
                                                                          stream);
}
