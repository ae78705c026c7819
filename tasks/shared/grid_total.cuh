// A long sum in one launch. Each thread adds a few packs in f32 and keeps its running total in f64,
// so the error does not grow with the length. Block 0 watches a slot for each block's total. The
// slots are cleared at the start, so the grid barrier that this needs is over before it is awaited.
#pragma once

#include "cooperative.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int kThreads = 1024;  // tune: 256, 512, 1024
constexpr int kLoads = 4;       // tune: 2, 4, 8
constexpr int kWidth = Pack<real>::kCount;
constexpr int kMostSums = 2;
constexpr size_t kTotalBytes = kMostSums * kMostBlocks * sizeof(double);

// A NaN that no sum of floats gives.
constexpr int64_t kNoTotalYet = -1;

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

template <typename Term, typename... T>
__global__ __launch_bounds__(kThreads,
                             1024 / kThreads) void add_terms(real* results, volatile int64_t* slots,
                                                             int n, double scale, Term term,
                                                             const T*... arrays) {
  constexpr int kSums = sizeof(term(0, *arrays...)) / sizeof(float);
  const int thread = blockIdx.x * kThreads + threadIdx.x;
  const int stride = gridDim.x * kThreads;
  const int packs = n / kWidth;
  if (threadIdx.x < kSums) slots[blockIdx.x * kSums + threadIdx.x] = kNoTotalYet;
  const auto grid = cooperative_groups::this_grid();
  auto arrival = grid.barrier_arrive();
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
    const double total = reduce_block<kThreads>(totals[sum], Add{});
    if (threadIdx.x == sum) slots[blockIdx.x * kSums + sum] = __double_as_longlong(total);
  }
  if (blockIdx.x != 0) return;
  grid.barrier_wait(std::move(arrival));
#pragma unroll
  for (int sum = 0; sum < kSums; ++sum) {
    double total = 0;
    for (int block = threadIdx.x; block < gridDim.x; block += kThreads) {
      int64_t bits;
      do {
        bits = slots[block * kSums + sum];
      } while (bits == kNoTotalYet);
      total += __longlong_as_double(bits);
    }
    total = reduce_block<kThreads>(total, Add{});
    if (threadIdx.x == 0) results[sum] = static_cast<float>(total * scale);
  }
}

// *results = scale * the sum of term(i, arrays[i]...) for i in [0, n). A term that is a float2
// makes two sums. The workspace has kTotalBytes.
template <typename Term, typename... T>
void grid_total(real* results, int n, double scale, void* workspace, cudaStream_t stream, Term term,
                const T*... arrays) {
  launch_together(add_terms<Term, T...>, divide_up(n, kWidth * kThreads), kThreads, 0, stream,
                  results, static_cast<int64_t*>(workspace), n, scale, term, arrays...);
}
