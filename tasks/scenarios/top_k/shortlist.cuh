// The best k of whatever one block is offered. A bar, which the kth best is known to reach, keeps
// all but a few hundred off the list, and only those are sorted.
#pragma once

#include "../../shared/block_sort.cuh"
#include "../../shared/reductions.cuh"
#include "merit.cuh"

constexpr int kSelectors = 1024;  // threads

// Each thread vouches for an element of its own with at least the merit `assured`, or gives a merit
// that every element reaches. Each warp then has a 32nd of k at or above the result.
__device__ __forceinline__ Merit find_bar(Merit assured, int k) {
  Merit top = 0;
  for (int found = 0; found < k; found += kSelectors / 32) {
    const uint32_t high = __reduce_max_sync(~0u, static_cast<uint32_t>(assured >> 32));
    const uint32_t low = assured >> 32 == high ? static_cast<uint32_t>(assured) : 0;
    top = Merit{high} << 32 | __reduce_max_sync(~0u, low);
    const uint32_t owner = __ffs(__ballot_sync(~0u, assured == top)) - 1;
    if (threadIdx.x % 32 == owner) assured = 0;
  }
  return ~reduce_block<kSelectors>(~top, Larger());
}

// It lies in shared memory.
struct Shortlist {
  static constexpr int kCapacity = 4096;

  Merit merits[kCapacity];
  int offered;

  __device__ void offer(Merit merit, Merit bar) {
    if (merit < bar) return;
    const int place = atomicAdd(&offered, 1);
    if (place < kCapacity) merits[place] = merit;
  }

  // Leaves the best in falling order, and returns how many there are, up to k. If the list
  // overflows, what it caught sets a higher bar for another call of `offer_all`.
  template <typename OfferAll>
  __device__ int select(int k, Merit bar, OfferAll offer_all) {
    for (;; bar = merits[k - 1]) {
      if (threadIdx.x == 0) offered = 0;
      __syncthreads();
      offer_all(bar);
      __syncthreads();
      const int count = offered;
      sort_in_block(merits, min(count, kCapacity), [](Merit a, Merit b) { return a > b; });
      if (count <= kCapacity) return min(count, k);
    }
  }

  __device__ void write(real* values, int32_t* indices, int k) const {
    if (static_cast<int>(threadIdx.x) >= k) return;
    values[threadIdx.x] = value_of(merits[threadIdx.x]);
    indices[threadIdx.x] = index_of(merits[threadIdx.x]);
  }
};
