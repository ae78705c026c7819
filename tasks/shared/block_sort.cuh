// A bitonic sort by one block, in place, in shared or in global memory. All its comparisons point
// the same way, so the places that are missing up to a power of two need not exist.
#pragma once

#include <cuda_runtime.h>

// Orders each place whose bit `gap` is clear with the place that differs in the bits of `flip`.
template <typename T, typename Before>
__device__ __forceinline__ void exchange_pairs(T* items, int count, int gap, int flip,
                                               Before before) {
#pragma unroll 1
  for (int pair = threadIdx.x;; pair += blockDim.x) {
    const int low = 2 * pair - (pair & (gap - 1));
    const int high = low ^ flip;
    if (low >= count) return;
    if (high >= count) continue;
    const T first = items[low];
    const T second = items[high];
    if (before(second, first)) {
      items[low] = second;
      items[high] = first;
    }
  }
}

// It begins and ends with a barrier.
template <typename T, typename Before>
__device__ __forceinline__ void sort_in_block(T* items, int count, Before before) {
  // Up to a gap of 32, a warp's pairs stay within 64 places of its own.
  const bool warp_has_items = static_cast<int>(threadIdx.x / 32 * 64) < count;
  __syncthreads();
  for (int half = 1; half < count; half *= 2) {
    const auto step = [&](int gap) {
      exchange_pairs(items, count, gap, gap == half ? 2 * half - 1 : gap, before);
    };
    for (int gap = half; gap > 32; gap /= 2) {
      step(gap);
      __syncthreads();
    }
    if (warp_has_items) {
      for (int gap = min(half, 32); gap > 0; gap /= 2) {
        step(gap);
        __syncwarp();
      }
    }
    if (half >= 32 || 2 * half >= count) __syncthreads();
  }
}
