// Copies an array into one of another type.
#pragma once

#include "../../shared/launch.cuh"

constexpr int kConvertThreads = 256;
constexpr int kConvertedByThread = 8;

template <typename From, typename To>
__global__ void convert(const From* __restrict__ from, To* __restrict__ to, int count) {
  const int first = blockIdx.x * kConvertThreads * kConvertedByThread + threadIdx.x;
  float values[kConvertedByThread];
#pragma unroll
  for (int i = 0; i < kConvertedByThread; ++i) {
    values[i] = float(from[min(first + i * kConvertThreads, count - 1)]);
  }
#pragma unroll
  for (int i = 0; i < kConvertedByThread; ++i) {
    if (first + i * kConvertThreads < count) to[first + i * kConvertThreads] = To(values[i]);
  }
}

template <typename From, typename To>
void launch_convert(const From* from, To* to, int64_t count, cudaStream_t stream) {
  const int blocks = divide_up(count, int64_t{kConvertThreads * kConvertedByThread});
  convert<<<blocks, kConvertThreads, 0, stream>>>(from, to, count);
}
