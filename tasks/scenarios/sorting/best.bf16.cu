// Model-written. There are only 65,536 values, so count each and write the runs: one read and one
// write. Short vectors are sampled.
#include <cub/block/block_scan.cuh>

#include "sample_sort.cuh"

constexpr int kThreads = 1024;
constexpr int kCountPacks = 4;  // tune: 2, 4
constexpr int kFillPacks = 8;   // tune: 4, 8, 16
constexpr int kFillThreads = 256;
constexpr int kBins = 1 << 16;
constexpr int kPackValues = Pack<real>::kCount;
constexpr uint32_t kSign = 0x8000;

// Shared memory counts the magnitudes from 2^-32 to 2^32, of both signs.
constexpr uint32_t kWindowStart = (127 - 32) << 7;
constexpr uint32_t kWindow = 64 << 7;

// Bins are in the order of their values.
__device__ __forceinline__ uint32_t bin_of(uint32_t bits) {
  return bits ^ (bits & kSign ? 0xffff : kSign);
}

__device__ __forceinline__ real value_of(uint32_t bin) {
  return __ushort_as_bfloat16(bin ^ (bin & kSign ? kSign : 0xffff));
}

__global__ void __launch_bounds__(kThreads, 2) count_values(const real* x, int* counts, int n) {
  extern __shared__ int window[];  // [sign][kWindow]
  __shared__ int zeros;
  for (uint32_t slot = threadIdx.x; slot < 2 * kWindow; slot += kThreads) window[slot] = 0;
  if (threadIdx.x == 0) zeros = 0;
  __syncthreads();
  Span<kThreads, kCountPacks>::sweep(x, n, blockIdx.x, gridDim.x, [&](real value, int) {
    const uint32_t bits = __bfloat16_as_ushort(value);
    const uint32_t offset = (bits & ~kSign) - kWindowStart;
    if (offset < kWindow) [[likely]] {
      atomicAdd(window + bits / kSign * kWindow + offset, 1);
    } else if (bits % kSign == 0) {
      atomicAdd(&zeros, 1);
    } else {
      atomicAdd(counts + bin_of(bits), 1);
    }
  });
  __syncthreads();
  for (uint32_t slot = threadIdx.x; slot < 2 * kWindow; slot += kThreads) {
    const uint32_t bits = slot / kWindow * kSign + slot % kWindow + kWindowStart;
    if (window[slot] != 0) atomicAdd(counts + bin_of(bits), window[slot]);
  }
  if (threadIdx.x == 0) atomicAdd(counts + bin_of(0), zeros);
}

// Each block adds up the counts before its own for itself.
__global__ void __launch_bounds__(kThreads) find_ends(const int* counts, int* ends) {
  using Scan = cub::BlockScan<int, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage scan_memory;
  const int first = 4 * (blockIdx.x * kThreads + threadIdx.x);
  Pack<int> own = load_pack(counts + first);
  int before = 0;
#pragma unroll 8
  for (int bin = 4 * threadIdx.x; bin < first; bin += 4 * kThreads) {
    for (const int count : load_pack(counts + bin).values) before += count;
  }
  before = reduce_block<kThreads>(before, Add());
  Scan(scan_memory).InclusiveSum(own.values, own.values);
  for (int& end : own.values) end += before;
  store_pack(ends + first, own);
}

// The run of equal values that holds a place of the output.
struct Run {
  int end = 0;
  real value = 0.0f;

  __device__ void advance_to(int place, const int* ends) {
    if (place < end) return;
    int bin = 0;
#pragma unroll 1
    for (int step = kBins / 2; step > 0; step /= 2) {
      if (__ldg(ends + bin + step - 1) <= place) bin += step;
    }
    end = __ldg(ends + bin);
    value = value_of(bin);
  }
};

__global__ void __launch_bounds__(kFillThreads) write_runs(const int* ends, real* sorted, int n) {
  const int warp = (blockIdx.x * kFillThreads + threadIdx.x) / 32;
  Run run;
#pragma unroll 1
  for (int p = 0; p < kFillPacks; ++p) {
    const int first = ((warp * kFillPacks + p) * 32 + threadIdx.x % 32) * kPackValues;
    if (first >= n) return;
    run.advance_to(first, ends);
    if (first + kPackValues <= run.end) {
      Pack<real> pack;
      for (real& value : pack.values) value = run.value;
      store_pack(sorted + first, pack);
      continue;
    }
    for (int place = first; place < min(first + kPackValues, n); ++place) {
      run.advance_to(place, ends);
      sorted[place] = run.value;
    }
  }
}

extern "C" size_t workspace_bytes(int64_t) { return 2 * kBins * sizeof(int); }

extern "C" void run(const real* x, real* sorted, int64_t n, void* workspace, cudaStream_t stream) {
  if (n <= sample_sort::kMostValues / 2) return sample_sort::launch(x, sorted, n, stream);
  int* counts = static_cast<int*>(workspace);
  int* ends = counts + kBins;
  cudaMemsetAsync(counts, 0, kBins * sizeof(int), stream);
  constexpr int kWindowBytes = 2 * kWindow * sizeof(int);
  cudaFuncSetAttribute(count_values, cudaFuncAttributeMaxDynamicSharedMemorySize, kWindowBytes);
  count_values<<<2 * multiprocessors(), kThreads, kWindowBytes, stream>>>(x, counts, n);
  find_ends<<<kBins / 4 / kThreads, kThreads, 0, stream>>>(counts, ends);
  write_runs<<<divide_up(n, kFillThreads * kFillPacks * kPackValues), kFillThreads, 0, stream>>>(
      ends, sorted, n);
}
