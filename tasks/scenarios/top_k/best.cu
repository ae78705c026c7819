// Model-written. One pass at the speed of memory keeps only the maximum of each 4 KB group. These
// give a bar that the kth best must reach, so just a few hundred groups are read again.
// A short vector is left to a single block, whose threads' maxima give the bar.
#include <algorithm>
#include <cmath>

#include "../../shared/launch.cuh"
#include "../../shared/span_visit.cuh"
#include "shortlist.cuh"

constexpr int kGroupPacks = 8;       // tune: 4, 8
constexpr int kScoutThreads = 128;   // tune: 64, 128
constexpr int kMostForOne = 131072;  // tune: 32768, 131072
constexpr int kScouts = kSelectors;  // blocks

using Group = Span<32, kGroupPacks>;
using Stretch = Span<kSelectors, 8>;

// The workspace. The finalists of all blocks follow it, and then the groups' maxima.
struct Findings {
  Merit assured[kScouts];
  int finalists;
  unsigned finished;
};

// Most values fail on one comparison of floats.
__device__ __forceinline__ auto offer_to(Shortlist& list, Merit bar) {
  return [&list, bar, least = value_of(bar)](float value, int index) {
    if (value >= least) list.offer(merit_of(value, index), bar);
  };
}

__global__ void __launch_bounds__(kSelectors)
    select_alone(const real* x, real* values, int32_t* indices, int n, int k) {
  __shared__ Shortlist list;
  float top = -INFINITY;
  Stretch::sweep(x, n, 0, 1, [&](float value, int) { top = fmaxf(top, value); });
  list.select(k, find_bar(merit_of(top, n - 1), k),
              [&](Merit bar) { Stretch::sweep(x, n, 0, 1, offer_to(list, bar)); });
  list.write(values, indices, k);
}

__global__ void __launch_bounds__(kScoutThreads, 8)
    scout(const real* x, Findings* findings, float* maxima, int n, int groups) {
  constexpr int kWarps = kScoutThreads / 32;
  Merit assured = merit_of(-INFINITY, n - 1);
  for (int group = blockIdx.x * kWarps + threadIdx.x / 32; group < groups;
       group += kScouts * kWarps) {
    float top = -INFINITY;
    Group::for_each(x, n, group * Group::kValues,
                    [&](float value, int) { top = fmaxf(top, value); });
    top = from_ordered_bits(__reduce_max_sync(~0u, ordered_bits(top)));
    if (threadIdx.x % 32 == 0) maxima[group] = top;
    assured = max(assured, merit_of(top, (group + 1) * Group::kValues - 1));
  }
  assured = reduce_block<kScoutThreads>(assured, Larger());
  if (threadIdx.x == 0) findings->assured[blockIdx.x] = assured;
  if (threadIdx.x == 0 && blockIdx.x == 0) findings->finalists = findings->finished = 0;
}

// Each thread looks after one group. The last block to finish selects among the finalists.
__global__ void __launch_bounds__(kSelectors)
    select_together(const real* x, real* values, int32_t* indices, Findings* findings,
                    const float* maxima, int n, int k, int groups) {
  __shared__ Shortlist list;
  __shared__ int first_finalist;
  __shared__ bool is_last;
  Merit* const finalists = reinterpret_cast<Merit*>(findings + 1);
  // Neighbours go to different warps, since the best values may well lie together.
  const int spread = threadIdx.x % 32 * 32 + threadIdx.x / 32;
  const int group = spread * gridDim.x + blockIdx.x;
  const Merit possible = group < groups ? merit_of(maxima[group], group * Group::kValues) : 0;
  const Merit common_bar = find_bar(findings->assured[spread], k);
  const int found = list.select(k, common_bar, [&](Merit bar) {
    for (uint32_t lanes = __ballot_sync(~0u, possible >= bar); lanes != 0; lanes &= lanes - 1) {
      const int promising = __shfl_sync(~0u, group, __ffs(lanes) - 1);
      Group::for_each(x, n, promising * Group::kValues, offer_to(list, bar));
    }
  });

  if (threadIdx.x == 0) first_finalist = atomicAdd(&findings->finalists, found);
  __syncthreads();
  if (static_cast<int>(threadIdx.x) < found)
    finalists[first_finalist + threadIdx.x] = list.merits[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    is_last = atomicAdd(&findings->finished, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  const int count = __ldcg(&findings->finalists);
  list.select(k, common_bar, [&](Merit bar) {
    for (int i = threadIdx.x; i < count; i += kSelectors) list.offer(__ldcg(finalists + i), bar);
  });
  list.write(values, indices, k);
}

int groups_of(int64_t n) { return divide_up(n, Group::kValues); }

int selecting_blocks(int64_t n) { return std::max<int>(128, divide_up(groups_of(n), kSelectors)); }

size_t maxima_offset(int64_t n, int64_t k) {
  return sizeof(Findings) + selecting_blocks(n) * k * sizeof(Merit);
}

extern "C" size_t workspace_bytes(int64_t n, int64_t k) {
  return maxima_offset(n, k) + groups_of(n) * sizeof(float);
}

extern "C" void run(const real* x, real* values, int32_t* indices, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  if (n <= kMostForOne) return select_alone<<<1, kSelectors, 0, stream>>>(x, values, indices, n, k);
  auto* findings = static_cast<Findings*>(workspace);
  auto* maxima = reinterpret_cast<float*>(static_cast<char*>(workspace) + maxima_offset(n, k));
  scout<<<kScouts, kScoutThreads, 0, stream>>>(x, findings, maxima, n, groups_of(n));
  select_together<<<selecting_blocks(n), kSelectors, 0, stream>>>(x, values, indices, findings,
                                                                  maxima, n, k, groups_of(n));
}
