// The softmax of each row of q k^T / sqrt(width). A block holds a row in its registers.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

#include "../../shared/reductions.cuh"

constexpr int kMostKeys = 4096;
constexpr int kWeighingThreads = 128;  // tune: 128, 256

template <int kKeys, typename Weight>
__global__ void __launch_bounds__(kWeighingThreads)
    weigh(const float* dots, Weight* weights, int keys, float scale) {
  constexpr int kHeld = kKeys / kWeighingThreads;
  const int first = blockIdx.x * keys + threadIdx.x, left = keys - threadIdx.x;
  float held[kHeld];
  float largest = -INFINITY;
#pragma unroll
  for (int i = 0; i < kHeld; ++i) {
    held[i] = i * kWeighingThreads < left ? dots[first + i * kWeighingThreads] : -INFINITY;
    largest = fmaxf(largest, held[i]);
  }
  largest = reduce_block<kWeighingThreads>(largest, Larger{});
  float total = 0;
#pragma unroll
  for (float& value : held) {
    value = expf((value - largest) * scale);
    total += value;
  }
  const float share = 1 / reduce_block<kWeighingThreads>(total, Add{});
#pragma unroll
  for (int i = 0; i < kHeld; ++i) {
    if (i * kWeighingThreads < left)
      weights[first + i * kWeighingThreads] = Weight(held[i] * share);
  }
}

// f32 weights may take the place of the dot products.
template <typename Weight>
void launch_weighing(const float* dots, Weight* weights, int queries, int keys, int width,
                     cudaStream_t stream) {
  const auto kernel =
      keys <= kMostKeys / 2 ? weigh<kMostKeys / 2, Weight> : weigh<kMostKeys, Weight>;
  kernel<<<queries, kWeighingThreads, 0, stream>>>(dots, weights, keys, 1 / std::sqrt(width));
}
