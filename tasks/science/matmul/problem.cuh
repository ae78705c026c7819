#pragma once

// The arguments, and the tiles of c. Wherever it appears, kAligned says that n and k are multiples
// of 4, so that every row starts at a multiple of 16 bytes.

#include <cuda_runtime.h>

struct Problem {
  const float* a;  // [m][k]
  const float* b;  // [k][n]
  float* c;        // [m][n]
  int m, n, k;     // at most 8192, so an int can index any array
};

constexpr int kTile = 128;
[[maybe_unused]] constexpr unsigned kWholeWarp = 0xffffffff;

__host__ __device__ constexpr int divide_up(int value, int unit) {
  return (value + unit - 1) / unit;
}

inline bool is_aligned(const Problem& problem) { return problem.n % 4 == 0 && problem.k % 4 == 0; }

inline dim3 tile_grid(const Problem& problem) {
  return dim3(divide_up(problem.n, kTile), divide_up(problem.m, kTile));
}

// Combines the lanes that lie multiples of kStride apart.
template <int kStride, typename T, typename Combine>
__device__ __forceinline__ T across_lanes(T value, Combine combine) {
#pragma unroll
  for (int step = kStride; step < 32; step *= 2) {
    value = combine(value, __shfl_xor_sync(kWholeWarp, value, step));
  }
  return value;
}
