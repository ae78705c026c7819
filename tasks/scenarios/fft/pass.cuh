// One pass of Stockham's transform, which joins transforms of length `done` into ones kRadix times
// as long. The input is a matrix of kRadix rows. With k = j % done, row r of column j is turned by
// r k / (done kRadix), the column is transformed, and its result r goes to (j - k) kRadix + k + r
// done.
//
// A block takes kColumns neighbouring columns. Each is transformed in two steps in registers, of
// lengths kLong and kShort, with one exchange through shared memory between them.
#pragma once

#include <cuda_bf16.h>

#include "../../gpumode/conv2d/fft/butterflies.cuh"
#include "../../shared/early_launch.cuh"

constexpr int kColumns = 16;            // tune: 8, 16, 32
constexpr int kResidentValues = 16384;  // tune: 8192, 16384, 24576

template <int kBits>
struct Shape {
  static constexpr int kRadix = 1 << kBits;
  static constexpr int kShort = 1 << kBits / 2;
  static constexpr int kLong = kRadix / kShort;
  static constexpr int kThreads = kShort * kColumns;
  static constexpr int kFitting = kResidentValues / (kRadix * kColumns);
  static constexpr int kResidentBlocks = kFitting < 1 ? 1 : kFitting > 6 ? 6 : kFitting;

  struct Shared {
    float2 exchange[kShort][kLong][kColumns + 1];
    float2 inner_roots[kRadix];
    float2 outer_roots[kLong][kColumns];
  };
};

__device__ __forceinline__ float2 widened(float2 value) { return value; }
__device__ __forceinline__ float2 widened(__nv_bfloat162 value) {
  return __bfloat1622float2(value);
}
__device__ __forceinline__ void store(float2* to, float2 value) { *to = value; }
__device__ __forceinline__ void store(__nv_bfloat162* to, float2 value) {
  *to = __float22bfloat162_rn(value);
}

__device__ __forceinline__ float2 times(float2 a, float2 b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

// exp(-2 pi i power / order). The angle is exact, as `order` is a power of two and no power here
// has more than 24 significant bits.
__device__ __forceinline__ float2 root(int power, int order) {
  float2 result;
  sincospif(power * (-2.0f / order), &result.y, &result.x);
  return result;
}

// Where `transform` leaves a frequency: it turns the other way, and reverses the bits.
template <int kCount>
__device__ __forceinline__ int place_of(int frequency) {
  int place = 0;
#pragma unroll
  for (int bit = 1; bit < kCount; bit *= 2) place = 2 * place + (((kCount - frequency) & bit) != 0);
  return place;
}

// A pass starts early, and computes its roots while the one before it still runs.
__device__ __forceinline__ void await_previous_pass() {
  let_next_kernel_start();
  await_previous_kernel();
}

template <int kBits, bool kFirst, typename From, typename To>
__global__ __launch_bounds__(Shape<kBits>::kThreads,
                             Shape<kBits>::kResidentBlocks) void join_transforms(const From* from,
                                                                                 To* to,
                                                                                 int columns,
                                                                                 int done) {
  using S = Shape<kBits>;
  extern __shared__ float2 memory[];
  auto& shared = *reinterpret_cast<typename S::Shared*>(memory);
  int column = threadIdx.x % kColumns;
  int part = threadIdx.x / kColumns;  // this thread has rows part + a * kShort
  int j = blockIdx.x * kColumns + column;
  const int k = kFirst ? 0 : j & (done - 1);

  for (int i = threadIdx.x; i < S::kRadix; i += S::kThreads)
    shared.inner_roots[i] = root(i, S::kRadix);
  float2 part_root = {1, 0};
  if constexpr (!kFirst) {
    for (int a = part; a < S::kLong; a += S::kShort) {
      shared.outer_roots[a][column] = root(k * a, done * S::kLong);
    }
    part_root = root(k * part, done * S::kRadix);
  }
  await_previous_pass();

  // Only a lone pass has fewer columns than a block.
  const From* source = from + part * columns + min(j, columns - 1);
  float2 values[S::kLong];
#pragma unroll
  for (int a = 0; a < S::kLong; ++a) values[a] = widened(source[a * S::kShort * columns]);
  __syncthreads();
  if constexpr (!kFirst) {
#pragma unroll
    for (int a = 1; a < S::kLong; ++a) values[a] = times(values[a], shared.outer_roots[a][column]);
  }
  transform<S::kLong, 0>(values);
#pragma unroll
  for (int p = 0; p < S::kLong; ++p) {
    float2 value = values[place_of<S::kLong>(p)];
    if constexpr (!kFirst) value = times(value, part_root);
    shared.exchange[part][p][column] = p == 0 ? value : times(value, shared.inner_roots[p * part]);
  }
  __syncthreads();

  // In the first pass a column's results are neighbours, so neighbouring threads share a column.
  if constexpr (kFirst) {
    column = threadIdx.x / S::kShort;
    part = threadIdx.x % S::kShort;
    j = blockIdx.x * kColumns + column;
  }
  if (j >= columns) return;
  const int step = kFirst ? 1 : done;
  To* target = to + (j - k) * S::kRadix + k;
#pragma unroll
  for (int turn = 0; turn < S::kLong / S::kShort; ++turn) {
    const int p = part + turn * S::kShort;
#pragma unroll
    for (int b = 0; b < S::kShort; ++b) values[b] = shared.exchange[b][p][column];
    transform<S::kShort, 0>(values);
#pragma unroll
    for (int q = 0; q < S::kShort; ++q) {
      store(target + (p + q * S::kLong) * step, values[place_of<S::kShort>(q)]);
    }
  }
}
