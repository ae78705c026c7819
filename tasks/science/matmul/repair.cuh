#pragma once

// Computes again what the split product left in doubt, which it marked as NaN. A block has one
// tile, and for most inputs nothing to do.

#include "fma_product.cuh"
#include "scratch.cuh"

// With more in doubt, the whole tile is cheaper.
constexpr int kMostSingleRepairs = 96;

// By one warp.
__device__ __forceinline__ void repair_result(const Problem& problem, int index) {
  const float* row = problem.a + index / problem.n * problem.k;
  const float* column = problem.b + index % problem.n;
  double sum = 0;
#pragma unroll 16
  for (int i = threadIdx.x % 32; i < problem.k; i += 32) {
    sum += double(__ldg(row + i)) * __ldg(column + i * problem.n);
  }
  sum = across_lanes<1>(sum, [](double x, double y) { return x + y; });
  if (threadIdx.x % 32 == 0) problem.c[index] = float(sum);
}

__device__ __forceinline__ void repair_singly(const Problem& problem, const int* band_doubts) {
  __shared__ int marked[kMostSingleRepairs];
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  const int column = blockIdx.x * kTile + threadIdx.x;
  for (int band = 0; band < kBands; ++band) {
    if (band_doubts[band] == 0 || threadIdx.x >= kTile || column >= problem.n) continue;
    const int first_row = blockIdx.y * kTile + band * kBandRows;
    float results[kBandRows];
#pragma unroll
    for (int i = 0; i < kBandRows; ++i) {
      results[i] = first_row + i < problem.m ? problem.c[(first_row + i) * problem.n + column] : 0;
    }
#pragma unroll
    for (int i = 0; i < kBandRows; ++i) {
      if (isnan(results[i])) marked[atomicAdd(&count, 1)] = (first_row + i) * problem.n + column;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x / 32; i < count; i += kFmaThreads / 32)
    repair_result(problem, marked[i]);
}

template <bool kAligned>
__global__ void __launch_bounds__(kFmaThreads, 2) repair(Problem problem, Scratch scratch) {
  const int* band_doubts = scratch.doubts_of(blockIdx.y, blockIdx.x);
  int doubts = 0;
#pragma unroll
  for (int band = 0; band < kBands; ++band) doubts += band_doubts[band];
  if (doubts > kMostSingleRepairs) {
    multiply_tile<kAligned>(problem);
  } else if (doubts > 0) {
    repair_singly(problem, band_doubts);
  }
}
