// A correlation in f32 by overlap-save. A warp holds a tile of 64 x 64 inputs in its registers, and
// transforms it, multiplies it by the filter's spectrum and transforms it back.
//
// A real column is a polynomial modulo t^64 + 1, which its 32 complex coefficients modulo t^32 - i
// determine. So a lane first has two columns, then one row of frequencies, and last one column of
// outputs. A NaN or an infinity spoils its whole tile.
#pragma once

#include "../gpumode/conv2d/fft/addresses.cuh"
#include "../gpumode/conv2d/fft/butterflies.cuh"
#include "correlation.cuh"

constexpr int kFourierWarps = 4;        // tune: 1, 2, 4
constexpr int kFourierWarpsPerSm = 12;  // tune: 8, 12

constexpr int kSide = 2 * kFold;
constexpr size_t kSpectrumBytes = kFold * kSide * sizeof(float2);

using Patch = float2[kFold][kFold + 2];

// Value i of lane j becomes value j of lane i.
__device__ __forceinline__ void transpose_in_warp(float2* values, Patch& patch) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < kFold; ++i) patch[i][lane] = values[i];
  __syncwarp();
#pragma unroll
  for (int i = 0; i < kFold; i += 2) {
    const float4 pair = *reinterpret_cast<const float4*>(&patch[lane][i]);
    values[i] = {pair.x, pair.y};
    values[i + 1] = {pair.z, pair.w};
  }
  __syncwarp();
}

// From a column in each lane to the lane's frequency in each column.
__device__ __forceinline__ void transform_columns(float2* values, Patch& patch) {
  transform<kFold, kColumnAngle>(values);
  transpose_in_warp(values, patch);
}

// The spectrum is [pair of frequencies along a row][row], and scaled for the way back.
__global__ void __launch_bounds__(32)
    transform_filter(const float* __restrict__ filter, float4* __restrict__ spectrum,
                     Correlation shape) {
  __shared__ __align__(16) Patch patch;
  float2 values[kSide] = {};
#pragma unroll
  for (int i = 0; i < kFold; ++i)
    values[i].x = shape.weight(filter, i, threadIdx.x) / (kFold * kSide);
  transform_columns(values, patch);
  transform<kSide, 0>(values);
#pragma unroll
  for (int i = 0; i < kSide; i += 2) {
    spectrum[i / 2 * 32 + threadIdx.x] = {values[i].x, values[i].y, values[i + 1].x,
                                          values[i + 1].y};
  }
}

// value_at(y, x) gives the input at that distance from the top of the lane's first column.
template <typename Load>
__device__ __forceinline__ void load_columns(float2* values, Load value_at) {
#pragma unroll
  for (int x = 0; x < kSide; x += kFold) {
#pragma unroll
    for (int y = 0; y < kFold; ++y) values[x + y] = {value_at(y, x), value_at(y + kFold, x)};
  }
}

__device__ __forceinline__ float2 times_conjugate(float2 a, float2 b) {
  return {a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y};
}

__global__ void __launch_bounds__(32 * kFourierWarps, kFourierWarpsPerSm / kFourierWarps)
    filter_tiles(const float* __restrict__ input, const float4* __restrict__ spectrum,
                 float* __restrict__ output, Correlation shape, int tile_rows, int tiles) {
  __shared__ __align__(16) Patch patches[kFourierWarps];
  Patch& patch = patches[threadIdx.x / 32];
  const int lane = threadIdx.x % 32;
  const int tile = blockIdx.x * kFourierWarps + threadIdx.x / 32;
  if (tile >= tiles) return;
  const int top = tile / shape.tiles_across() * tile_rows;
  const int left = tile % shape.tiles_across() * kFold;

  float2 values[kSide];
  const int corner = top * shape.in_pitch + left;
  const float* column = input + corner + lane;
  if (corner + (kSide - 1) * shape.in_pitch + kSide <= shape.in_count) {
    load_columns(values, [&](int y, int x) { return (column + y * shape.in_pitch)[x]; });
  } else {
    const int remaining = shape.in_count - corner - lane;
    load_columns(values, [&](int y, int x) {
      return y * shape.in_pitch + x < remaining ? (column + y * shape.in_pitch)[x] : 0;
    });
  }

  transform_columns(values, patch);
  transform_columns(values + kFold, patch);
  transform<kSide, 0>(values);
#pragma unroll
  for (int i = 0; i < kSide; i += 2) {
    const float4 pair = spectrum[i / 2 * 32 + lane];
    values[i] = times_conjugate(values[i], {pair.x, pair.y});
    values[i + 1] = times_conjugate(values[i + 1], {pair.z, pair.w});
  }
  inverse_transform<kSide, 0>(values);
  transpose_in_warp(values, patch);
  inverse_transform<kFold, kColumnAngle>(values);

  const int rows = min(tile_rows, shape.rows_in_column(left + lane) - top);
  float* to = output + top * shape.out_pitch + left + lane;
#pragma unroll
  for (int y = 0; y < kSide; ++y) {
    float* place = advance(to, shape.out_pitch);
    if (y < rows) *place = y < kFold ? values[y % kFold].x : values[y % kFold].y;
  }
}

// The workspace holds kSpectrumBytes.
inline void correlate_by_transforms(const float* input, const float* filter, float* output,
                                    const Correlation& shape, void* workspace,
                                    cudaStream_t stream) {
  float4* spectrum = static_cast<float4*>(workspace);
  const int tile_rows = kSide - shape.taps_y + 1;
  const int tiles = shape.tiles(tile_rows);
  transform_filter<<<1, 32, 0, stream>>>(filter, spectrum, shape);
  filter_tiles<<<divide_up(tiles, kFourierWarps), 32 * kFourierWarps, 0, stream>>>(
      input, spectrum, output, shape, tile_rows, tiles);
}
