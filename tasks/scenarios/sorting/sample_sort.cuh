// One launch for a short vector, with no word between blocks. Each sorts the same sample, takes its
// own range of values from it, and reads the whole vector to gather those and count what is less.
#pragma once

#include <algorithm>
#include <cmath>

#include "../../shared/block_sort.cuh"
#include "../../shared/launch.cuh"
#include "../../shared/reductions.cuh"
#include "../../shared/span_visit.cuh"

namespace sample_sort {

constexpr int kMostValues = 1 << 18;
constexpr int kThreads = 1024;
constexpr int kSamples = 512;  // tune: 256, 512, 1024
constexpr int kMostBlocks = 128;
constexpr int kCapacity = 10240;

using Stretch = Span<kThreads, 8>;

struct Less {
  __device__ bool operator()(float a, float b) const { return a < b; }
};

__global__ void __launch_bounds__(kThreads) sort_ranges(const real* x, real* sorted, int n) {
  __shared__ float samples[kSamples];
  __shared__ float bucket[kCapacity];
  __shared__ int gathered;
  const int thread = threadIdx.x;
  // Between them, the blocks bring the vector into L2 while they sort the sample.
  const int line = (thread * gridDim.x + blockIdx.x) * (128 / sizeof(real));
  if (line < n) asm volatile("prefetch.global.L2 [%0];" ::"l"(x + line));
  if (thread < kSamples) samples[thread] = x[thread * n / kSamples];
  if (thread == 0) gathered = 0;
  sort_in_block(samples, kSamples, Less());
  const float low = blockIdx.x == 0 ? -INFINITY : samples[blockIdx.x * kSamples / gridDim.x];
  // No value is at least NaN, so the last range is open.
  const float high =
      blockIdx.x + 1 == gridDim.x ? NAN : samples[(blockIdx.x + 1) * kSamples / gridDim.x];
  if (low == high) return;

  // Copies of `low` are only counted, so that a frequent value cannot fill the bucket.
  const auto is_inside = [&](float value) { return value > low && !(value >= high); };
  int less = 0, equal = 0;
  Stretch::sweep(x, n, 0, 1, [&](float value, int) {
    less += value < low;
    equal += value == low;
    if (!is_inside(value)) return;
    const int place = atomicAdd(&gathered, 1);
    if (place < kCapacity) bucket[place] = value;
  });
  sorted += reduce_block<kThreads>(less, Add());
  equal = reduce_block<kThreads>(equal, Add());
  for (int i = thread; i < equal; i += kThreads) sorted[i] = low;
  sorted += equal;

  const int count = gathered;
  if (count <= kCapacity) {
    sort_in_block(bucket, count, Less());
    for (int i = thread; i < count; i += kThreads) sorted[i] = bucket[i];
    return;
  }
  // The sample was misleading, so the range is sorted where it belongs.
  __syncthreads();
  for (int i = thread; i < n; i += kThreads) {
    if (is_inside(x[i])) sorted[atomicSub(&gathered, 1) - 1] = x[i];
  }
  sort_in_block(sorted, count, Less());
}

inline void launch(const real* x, real* sorted, int n, cudaStream_t stream) {
  const int blocks = std::min<int>(divide_up(n, 256), kMostBlocks);
  sort_ranges<<<blocks, kThreads, 0, stream>>>(x, sorted, n);
}

}  // namespace sample_sort
