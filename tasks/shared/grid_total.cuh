// A long sum. Each thread adds a few packs in f32 and keeps its running total in f64, so the error
// does not grow with the length. A second kernel, which starts early, adds the blocks' totals.
#pragma once

#include <algorithm>

#include "early_launch.cuh"
#include "launch.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int kThreads = 512;  // tune: 256, 512, 1024
constexpr int kLoads = 4;      // tune: 2, 4, 8
constexpr int kWidth = Pack<real>::kCount;
constexpr int kMostSums = 2;
constexpr int kMostBlocks = 1024;
constexpr int kLastThreads = 128;
constexpr size_t kTotalBytes = kMostSums * kMostBlocks * sizeof(float);

// What a thread has in flight from one array: kLoads packs, or the flags that go with them.
template <typename T>
struct Batch {
  using Bits = std::conditional_t<sizeof(T) == sizeof(real), uint4, uint32_t>;
  static_assert(sizeof(Bits) == kWidth * sizeof(T), "an array holds reals, or bytes beside f32");

  Bits bits[kLoads];

  // Past the end it loads the last pack again, which keeps branches from between the loads.
  __device__ __forceinline__ Batch(const T* array, int first, int stride, int packs) {
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      bits[load] =
          __ldg(reinterpret_cast<const Bits*>(array) + min(first + load * stride, packs - 1));
    }
  }

  __device__ __forceinline__ T at(int load, int i) const {
    T values[kWidth];
    memcpy(values, &bits[load], sizeof values);
    return values[i];
  }
};

__device__ __forceinline__ float part_of(float term, int) { return term; }
__device__ __forceinline__ float part_of(float2 term, int sum) {
  return sum == 0 ? term.x : term.y;
}

template <typename Term, typename... T>
__device__ __forceinline__ float add_batches(int sum, int first, int stride, int packs, Term term,
                                             const Batch<T>&... batches) {
  float total = 0;
#pragma unroll
  for (int load = 0; load < kLoads; ++load) {
    const int pack = first + load * stride;
    float of_pack = 0;
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      of_pack += part_of(term(pack * kWidth + i, batches.at(load, i)...), sum);
    }
    total += pack < packs ? of_pack : 0;
  }
  return total;
}

template <int kSums, typename Term, typename... T>
__global__ __launch_bounds__(kThreads, 1024 / kThreads) void add_terms(float* of_blocks, int n,
                                                                       Term term,
                                                                       const T*... arrays) {
  static_assert(sizeof(term(0, *arrays...)) == kSums * sizeof(float));
  let_next_kernel_start();
  const int thread = blockIdx.x * kThreads + threadIdx.x;
  const int stride = gridDim.x * kThreads;
  const int packs = n / kWidth;
  double totals[kSums] = {};
  for (int first = thread; first < packs; first += kLoads * stride) {
    [&](const Batch<T>&... batches) {
#pragma unroll
      for (int sum = 0; sum < kSums; ++sum) {
        totals[sum] += add_batches(sum, first, stride, packs, term, batches...);
      }
    }(Batch<T>(arrays, first, stride, packs)...);
  }
  const int leftover = packs * kWidth + thread;
#pragma unroll
  for (int sum = 0; sum < kSums; ++sum) {
    if (leftover < n) totals[sum] += part_of(term(leftover, arrays[leftover]...), sum);
    const float total = reduce_block<kThreads>(static_cast<float>(totals[sum]), Add{});
    if (threadIdx.x == 0) of_blocks[sum * kMostBlocks + blockIdx.x] = total;
  }
}

// One block for each sum.
__global__ void add_blocks(const float* of_blocks, int blocks, double scale, real* results) {
  await_previous_kernel();
  float total = 0;
#pragma unroll
  for (int first = 0; first < kMostBlocks; first += kLastThreads) {
    const int block = first + threadIdx.x;
    total += block < blocks ? __ldcg(of_blocks + blockIdx.x * kMostBlocks + block) : 0;
  }
  total = reduce_block<kLastThreads>(total, Add{});
  if (threadIdx.x == 0) results[blockIdx.x] = static_cast<float>(total * scale);
}

// *results = scale * the sum of term(i, arrays[i]...) for i in [0, n). For two sums, a term is a
// float2. The workspace has kTotalBytes.
template <int kSums = 1, typename Term, typename... T>
void grid_total(real* results, int n, double scale, void* workspace, cudaStream_t stream, Term term,
                const T*... arrays) {
  const int blocks = std::min<int64_t>(
      {divide_up(n, kWidth * kThreads), 1024 / kThreads * multiprocessors(), kMostBlocks});
  auto* of_blocks = static_cast<float*>(workspace);
  add_terms<kSums><<<blocks, kThreads, 0, stream>>>(of_blocks, n, term, arrays...);
  launch_early(add_blocks, kSums, kLastThreads, 0, stream, of_blocks, blocks, scale, results);
}
