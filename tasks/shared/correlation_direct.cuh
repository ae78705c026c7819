// A correlation in f32 by the direct sum. A block holds its tile's input in shared memory, and a
// thread slides each row of the filter along a strip of outputs.
#pragma once

#include "correlation.cuh"

constexpr int kDirectRows = 64;  // tune: 32, 64
constexpr int kStrip = 8;
constexpr int kDirectThreads = kDirectRows * kFold / kStrip;

__device__ __forceinline__ void load_strip(float* to, const float* from) {
#pragma unroll
  for (int i = 0; i < kStrip; i += 4) {
    const float4 four = *reinterpret_cast<const float4*>(from + i);
    to[i] = four.x;
    to[i + 1] = four.y;
    to[i + 2] = four.z;
    to[i + 3] = four.w;
  }
}

// The filter's rows are padded with zeros to kColumns.
template <int kColumns>
__global__ void __launch_bounds__(kDirectThreads)
    sum_tile(const float* __restrict__ input, const float* __restrict__ filter,
             float* __restrict__ output, Correlation shape) {
  constexpr int kSpan = 2 * kFold;
  constexpr int kRowsAtOnce = kDirectThreads / kSpan;
  constexpr int kWarps = kDirectThreads / 32;
  // Neighbouring lanes take neighbouring rows, which the padding puts in different banks.
  __shared__ __align__(16) float window[kDirectRows + kFold][kSpan + 4];
  __shared__ __align__(16) float weights[kFold][kFold];
  const int top = blockIdx.x / shape.tiles_across() * kDirectRows;
  const int left = blockIdx.x % shape.tiles_across() * kFold;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;

#pragma unroll
  for (int i = 0; i < kFold; i += kWarps)
    weights[i + warp][lane] = shape.weight(filter, i + warp, lane);
#pragma unroll
  for (int first = 0; first < kDirectRows + kFold; first += kRowsAtOnce) {
    const int y = first + threadIdx.x / kSpan;
    const int x = threadIdx.x % kSpan;
    const int at = (top + y) * shape.in_pitch + left + x;
    window[y][x] = y < kDirectRows + shape.taps_y - 1 && at < shape.in_count ? input[at] : 0;
  }
  __syncthreads();

  const int row = threadIdx.x % kDirectRows;
  const int column = threadIdx.x / kDirectRows * kStrip;
  float sums[kStrip] = {};
#pragma unroll 2
  for (int i = 0; i < shape.taps_y; ++i) {
    float values[kColumns + kStrip], taps[kColumns];
#pragma unroll
    for (int j = 0; j <= kColumns; j += kStrip)
      load_strip(values + j, &window[row + i][column + j]);
#pragma unroll
    for (int j = 0; j < kColumns; j += kStrip) load_strip(taps + j, &weights[i][j]);
#pragma unroll
    for (int j = 0; j < kColumns; ++j) {
#pragma unroll
      for (int x = 0; x < kStrip; ++x) sums[x] = fmaf(values[x + j], taps[j], sums[x]);
    }
  }

  // Through shared memory, so that a warp stores a row.
  __syncthreads();
#pragma unroll
  for (int x = 0; x < kStrip; x += 4) {
    *reinterpret_cast<float4*>(&window[row][column + x]) = {sums[x], sums[x + 1], sums[x + 2],
                                                            sums[x + 3]};
  }
  __syncthreads();
  const int rows = shape.rows_in_column(left + lane) - top;
#pragma unroll
  for (int first = 0; first < kDirectRows; first += kWarps) {
    const int y = first + warp;
    if (y < rows) output[(top + y) * shape.out_pitch + left + lane] = window[y][lane];
  }
}

inline void correlate_directly(const float* input, const float* filter, float* output,
                               const Correlation& shape, cudaStream_t stream) {
  const auto kernel = shape.taps_x <= kStrip ? sum_tile<kStrip> : sum_tile<kFold>;
  kernel<<<shape.tiles(kDirectRows), kDirectThreads, 0, stream>>>(input, filter, output, shape);
}
