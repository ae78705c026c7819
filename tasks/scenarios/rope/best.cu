// Model-written. A thread keeps its columns for several rows, so one exponential in f64 serves them
// all. Angles are 64-bit fractions of a turn, from which whole turns drop out by overflow.
#include <cmath>

#include "../../shared/divisor.cuh"
#include "../../shared/launch.cuh"
#include "../../shared/value_groups.cuh"

constexpr int kThreads = 128;  // tune: 128, 256, 512
constexpr int kRows = 4;       // tune: 2, 4, 8

constexpr double kPi = 3.141592653589793;

struct Frequencies {
  double log2_per_column;
  double ratio;  // of a pair's to that of the pair before
};

// `phase` is in turns over 2^32.
__device__ __forceinline__ void turn_pair(real* pair, int32_t phase) {
  float sine, cosine;
  if constexpr (sizeof(real) == 2) {
    __sincosf(phase * float(kPi * 0x1p-31), &sine, &cosine);
  } else {
    sincospif(phase * 0x1p-31f, &sine, &cosine);
  }
  const float a = pair[0];
  const float b = pair[1];
  pair[0] = a * cosine - b * sine;
  pair[1] = a * sine + b * cosine;
}

// A thread takes kCount columns of kRows rows.
template <int kCount>
__global__ void __launch_bounds__(kThreads)
    turn_groups(const real* __restrict__ x, real* __restrict__ y, int rows, Divisor groups_per_row,
                Frequencies frequencies) {
  using Values = Group<real, kCount>;
  const int thread = blockIdx.x * kThreads + threadIdx.x;
  const int top = groups_per_row.quotient(thread) * kRows;
  const int col = groups_per_row.remainder(thread) * kCount;
  const int width = groups_per_row.value() * kCount;
  if (top >= rows) return;

  // Rows beyond the last repeat it, result and all, which keeps branches from between the loads.
  const auto row_of = [=](int r) -> uint32_t { return min(top + r, rows - 1); };
  Values groups[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) groups[r] = load_group<kCount>(x, row_of(r) * width + col);

  uint64_t steps[kCount / 2];  // from one row to the next
  double step = exp2(col * frequencies.log2_per_column) * (0x1p63 / kPi);
#pragma unroll
  for (int pair = 0; pair < kCount / 2; ++pair, step *= frequencies.ratio) steps[pair] = step;

#pragma unroll
  for (int r = 0; r < kRows; ++r) {
#pragma unroll
    for (int pair = 0; pair < kCount / 2; ++pair) {
      turn_pair(groups[r].values + 2 * pair, steps[pair] * row_of(r) >> 32);
    }
    typename Values::Bits bits;
    memcpy(&bits, &groups[r], sizeof bits);
    *reinterpret_cast<typename Values::Bits*>(y + (row_of(r) * width + col)) = bits;
  }
}

template <int kCount>
void launch_groups(const real* x, real* y, int rows, int width, cudaStream_t stream) {
  const double log2_per_column = -std::log2(10000.0) / width;
  const int blocks = divide_up(divide_up(rows, kRows) * (width / kCount), kThreads);
  turn_groups<kCount><<<blocks, kThreads, 0, stream>>>(
      x, y, rows, Divisor(width / kCount), {log2_per_column, std::exp2(2 * log2_per_column)});
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t width, void*,
                    cudaStream_t stream) {
  constexpr int kWidest = 16 / sizeof(real);
  (width % kWidest == 0 ? launch_groups<kWidest> : launch_groups<2>)(x, y, rows, width, stream);
}
