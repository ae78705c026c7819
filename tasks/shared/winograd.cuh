// A layer with 3 x 3 filters in f32 by Winograd's method, which takes 16 products for a square of
// 2 x 2 outputs where the direct sum takes 36.
//
// A first kernel transforms the filter. In the second, a block has 32 squares in 64 output
// channels. Each of the 16 components is a matrix product over the input channels, which half a
// warp sums in its registers. The input is transformed on its way into shared memory, a stage
// ahead.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "launch.cuh"
#include "layer_shape.cuh"

constexpr int kChannelsUnrolled = 8;  // tune: 2, 4, 8

constexpr int kComponents = 16;
constexpr int kSquares = 32;
constexpr int kBlockChannels = 64;
constexpr int kStageChannels = 8;  // one for each warp to transform
constexpr int kWinogradThreads = 32 * kStageChannels;
constexpr int kStageWeights = kStageChannels * kComponents * kBlockChannels;

struct WinogradStage {
  float weights[kStageChannels][kComponents][kBlockChannels];
  float squares[kStageChannels][kComponents][kSquares];
};

union WinogradMemory {
  WinogradStage stages[2];
  float sums[kComponents][kBlockChannels / 2][kSquares + 8];
};

// Becomes [block of output channels][input channel][component][output channel], padded with zeros.
// The grid is (stages, blocks of output channels).
__global__ void __launch_bounds__(kStageChannels* kBlockChannels)
    transform_weights(const float* __restrict__ filter, float* __restrict__ weights,
                      LayerShape shape) {
  const int channel = blockIdx.x * kStageChannels + threadIdx.y;
  const int out_channel = blockIdx.y * kBlockChannels + threadIdx.x;
  const bool exists = channel < shape.in_channels && out_channel < shape.out_channels;
  const auto spread = [](float a, float b, float c) {
    return float4{a, 0.5f * (a + c + b), 0.5f * (a + c - b), c};
  };
  const auto tap = [&](int at) {
    const float weight = filter[exists ? shape.weight_index(out_channel, channel, at) : 0];
    return exists ? weight : 0;
  };
  const float4 top = spread(tap(0), tap(1), tap(2));
  const float4 middle = spread(tap(3), tap(4), tap(5));
  const float4 bottom = spread(tap(6), tap(7), tap(8));
  const float4 columns[] = {spread(top.x, middle.x, bottom.x), spread(top.y, middle.y, bottom.y),
                            spread(top.z, middle.z, bottom.z), spread(top.w, middle.w, bottom.w)};
  weights +=
      blockIdx.y * gridDim.x * kStageWeights + channel * kComponents * kBlockChannels + threadIdx.x;
#pragma unroll
  for (int x = 0; x < 4; ++x) {
    weights[x * kBlockChannels] = columns[x].x;
    weights[(4 + x) * kBlockChannels] = columns[x].y;
    weights[(8 + x) * kBlockChannels] = columns[x].z;
    weights[(12 + x) * kBlockChannels] = columns[x].w;
  }
}

// The input's transform, along a row or a column of its 4 x 4 points.
template <int kStep>
__device__ __forceinline__ void transform_line(float* line) {
  const float a = line[0], b = line[kStep], c = line[2 * kStep], d = line[3 * kStep];
  line[0] = a - c;
  line[kStep] = b + c;
  line[2 * kStep] = c - b;
  line[3 * kStep] = b - d;
}

// The output's transform, likewise.
__device__ __forceinline__ float2 fold_line(float a, float b, float c, float d) {
  return {a + b + c, b - c - d};
}

// A thread's channels and squares come in runs of four, 16 apart.
template <int kCount>
__device__ __forceinline__ void load_runs(float (&to)[kCount], const float* from) {
#pragma unroll
  for (int i = 0; i < kCount; i += 4) {
    const float4 run = *reinterpret_cast<const float4*>(from + 4 * i);
    to[i] = run.x;
    to[i + 1] = run.y;
    to[i + 2] = run.z;
    to[i + 3] = run.w;
  }
}

__device__ __forceinline__ void store_pair(float* to, float2 pair, int x, int width) {
  if (width % 2 == 0) {
    *reinterpret_cast<float2*>(to) = pair;
    return;
  }
  to[0] = pair.x;
  if (x + 1 < width) to[1] = pair.y;
}

// The grid is (blocks of squares, blocks of output channels).
__global__ void __launch_bounds__(kWinogradThreads, 1)
    convolve_squares(LayerArrays arrays, const float* __restrict__ weights, LayerShape shape,
                     int stages) {
  extern __shared__ float4 shared[];
  WinogradMemory& memory = *reinterpret_cast<WinogradMemory*>(shared);
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;

  // For the transforms, a lane has one square.
  const int across = (shape.out_width + 1) / 2;
  const int down = (shape.out_height + 1) / 2;
  const int square = blockIdx.x * kSquares + lane;
  const int image = square / across / down;
  const int y = square / across % down * 2;
  const int x = square % across * 2;
  const int top = y - shape.padding_y;
  const int left = x - shape.padding_x;
  unsigned inside = 0;
#pragma unroll
  for (int i = 0; i < kComponents; ++i) {
    inside |= (image < shape.batch && shape.is_inside(top + i / 4, left + i % 4)) << i;
  }

  float points[kComponents];
  const auto fetch = [&](int stage) {
    const int channel = stage * kStageChannels + warp;
    const unsigned wanted = channel < shape.in_channels ? inside : 0;
    const int corner =
        ((image * shape.in_channels + channel) * shape.height + top) * shape.width + left;
#pragma unroll
    for (int i = 0; i < kComponents; ++i) {
      const float* row = arrays.input + (corner + i / 4 * shape.width);
      points[i] = wanted >> i & 1 ? __ldg(row + i % 4) : 0;
    }
    const float* from = weights + (blockIdx.y * stages + stage) * kStageWeights + threadIdx.x * 4;
    float* to = &memory.stages[stage % 2].weights[0][0][0] + threadIdx.x * 4;
#pragma unroll
    for (int at = 0; at < kStageWeights; at += kWinogradThreads * 4) {
      __pipeline_memcpy_async(to + at, from + at, sizeof(float4));
    }
    __pipeline_commit();
  };

  // For the products, lanes that differ in one of their two lowest bits share an operand, which
  // halves the cost of loading it.
  const int component = threadIdx.x / 16;
  const int channel_run = lane % 2 + lane / 4 % 2 * 2;
  const int square_run = lane / 2 % 2 + lane / 8 % 2 * 2;
  float sums[16][8] = {};
  fetch(0);
  for (int stage = 0; stage < stages; ++stage) {
    WinogradStage& current = memory.stages[stage % 2];
#pragma unroll
    for (int i = 0; i < 4; ++i) transform_line<1>(points + 4 * i);
#pragma unroll
    for (int i = 0; i < 4; ++i) transform_line<4>(points + i);
#pragma unroll
    for (int i = 0; i < kComponents; ++i) current.squares[warp][i][lane] = points[i];
    __pipeline_wait_prior(0);
    __syncthreads();
    if (stage + 1 < stages) fetch(stage + 1);
#pragma unroll kChannelsUnrolled
    for (int c = 0; c < kStageChannels; ++c) {
      float a[16], b[8];
      load_runs(a, current.weights[c][component] + 4 * channel_run);
      load_runs(b, current.squares[c][component] + 4 * square_run);
#pragma unroll
      for (int i = 0; i < 16; ++i) {
#pragma unroll
        for (int n = 0; n < 8; ++n) {
          const int j = i % 2 == 0 ? n : 7 - n;  // to and fro, so that each shares an operand
          sums[i][j] = fmaf(a[i], b[j], sums[i][j]);
        }
      }
    }
  }

  // The components of a square meet in shared memory, half of the channels at a time. Against bank
  // conflicts, each 16 channels lie there as a transposed 4 x 4 matrix.
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    __syncthreads();
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      float* row = memory.sums[component][4 * i + channel_run] + 4 * square_run;
      const float* own = sums[8 * half + i];
      *reinterpret_cast<float4*>(row) = {own[0], own[1], own[2], own[3]};
      *reinterpret_cast<float4*>(row + 16) = {own[4], own[5], own[6], own[7]};
    }
    __syncthreads();
    float biases[4];
    const int first_channel = blockIdx.y * kBlockChannels + half * 32 + warp / 4 * 16 + warp % 4;
#pragma unroll
    for (int i = 0; i < 4; ++i)
      biases[i] = arrays.bias_of(min(first_channel + 4 * i, shape.out_channels - 1));
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto sum = [&](int at) { return memory.sums[at][4 * warp + i][lane]; };
      float2 columns[4];
#pragma unroll
      for (int j = 0; j < 4; ++j)
        columns[j] = fold_line(sum(j), sum(4 + j), sum(8 + j), sum(12 + j));
      const float2 upper = fold_line(columns[0].x, columns[1].x, columns[2].x, columns[3].x);
      const float2 lower = fold_line(columns[0].y, columns[1].y, columns[2].y, columns[3].y);
      const int out_channel = first_channel + 4 * i;
      if (image >= shape.batch || out_channel >= shape.out_channels) continue;
      float* to =
          arrays.output +
          ((image * shape.out_channels + out_channel) * shape.out_height + y) * shape.out_width + x;
      const float bias = biases[i];
      store_pair(to, {upper.x + bias, upper.y + bias}, x, shape.out_width);
      if (y + 1 == shape.out_height) continue;
      store_pair(to + shape.out_width, {lower.x + bias, lower.y + bias}, x, shape.out_width);
    }
  }
}

inline size_t winograd_bytes(int in_channels, int out_channels) {
  return divide_up(in_channels, kStageChannels) * divide_up(out_channels, kBlockChannels) *
         kStageWeights * sizeof(float);
}

inline void convolve_by_winograd(const LayerArrays& arrays, const LayerShape& shape,
                                 void* workspace, cudaStream_t stream) {
  constexpr int kBytes = sizeof(WinogradMemory);
  float* weights = static_cast<float*>(workspace);
  const int stages = divide_up(shape.in_channels, kStageChannels);
  const int channel_blocks = divide_up(shape.out_channels, kBlockChannels);
  const int squares = shape.batch * divide_up(shape.out_height, 2) * divide_up(shape.out_width, 2);
  transform_weights<<<dim3(stages, channel_blocks), dim3(kBlockChannels, kStageChannels), 0,
                      stream>>>(arrays.filter, weights, shape);
  cudaFuncSetAttribute(convolve_squares, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  convolve_squares<<<dim3(divide_up(squares, kSquares), channel_blocks), kWinogradThreads, kBytes,
                     stream>>>(arrays, weights, shape, stages);
}
