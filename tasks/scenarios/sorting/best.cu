// Model-written. A radix sort in four passes of eight bits, each of which reads and writes once: a
// tile learns where its keys go by looking back at the tiles before it. Short vectors are sampled.
#include <cub/block/block_scan.cuh>

#include "../../shared/ordered_bits.cuh"
#include "sample_sort.cuh"

constexpr int kThreads = 384;  // tune: 256, 384, 512
constexpr int kKeysEach = 18;  // tune: 14, 16, 18, 20, 24
constexpr int kLookBack = 4;   // tune: 2, 4, 8
// tune-require: kThreads * (kKeysEach + 8) <= 11000
constexpr int kTileKeys = kThreads * kKeysEach;
constexpr int kWarps = kThreads / 32;
constexpr int kPasses = 4;
constexpr int kDigits = 256;
constexpr int kCounters = kPasses * kDigits;

// A tile's status for a digit is 0, then its own count, then the end of its keys in the output.
constexpr uint32_t kOwnCount = 1u << 30;
constexpr uint32_t kEnd = 1u << 31;

// The start of the workspace, which is cleared. The statuses [pass][tile][digit] follow it.
struct alignas(256) Totals {
  uint32_t of_digit[kCounters];
  uint32_t tiles_begun[kPasses];
};

__device__ __forceinline__ uint32_t digit_of(uint32_t key, int pass) {
  return key >> 8 * pass & 255;
}

// Each lane has counters of its own, so that no two meet in a bank.
__global__ void __launch_bounds__(kCounters) count_digits(const float* x, Totals* totals, int n) {
  extern __shared__ uint32_t of_lane[][32];
  const int lane = threadIdx.x % 32;
  for (int counter = threadIdx.x / 32; counter < kCounters; counter += 32)
    of_lane[counter][lane] = 0;
  __syncthreads();
  Span<kCounters, 8>::sweep(x, n, blockIdx.x, gridDim.x, [&](float value, int) {
#pragma unroll
    for (int pass = 0; pass < kPasses; ++pass)
      atomicAdd(&of_lane[pass * kDigits + digit_of(ordered_bits(value), pass)][lane], 1);
  });
  __syncthreads();
  uint32_t total = 0;
  for (int i = 0; i < 32; ++i) total += of_lane[threadIdx.x][i ^ lane];
  atomicAdd(totals->of_digit + threadIdx.x, total);
}

template <int kPass>
__device__ __forceinline__ uint32_t lanes_with_same_digit(uint32_t key) {
  uint32_t lanes = ~0u;
#pragma unroll
  for (int bit = 8 * kPass; bit < 8 * kPass + 8; ++bit) {
    // In C++ the compiler tests each bit twice, and the loop is twice as long.
    uint32_t alike;
    asm volatile(
        "{ .reg .pred is_set;\n"
        "and.b32 %0, %1, %2;\n"
        "setp.ne.u32 is_set, %0, 0;\n"
        "vote.sync.ballot.b32 %0, is_set, -1;\n"
        "@!is_set not.b32 %0, %0; }"
        : "=r"(alike)
        : "r"(key), "r"(1u << bit));
    lanes &= alike;
  }
  return lanes;
}

// Where the keys of one digit begin in the output, for a tile that is not the first.
__device__ __forceinline__ uint32_t look_back(const volatile uint32_t* statuses, int tile) {
  uint32_t start = 0;
  while (true) {
    uint32_t seen[kLookBack];
#pragma unroll
    for (int i = 0; i < kLookBack; ++i) seen[i] = statuses[max(tile - 1 - i, 0) * kDigits];
#pragma unroll
    for (const uint32_t status : seen) {
      if (status == 0) break;
      start += status % kOwnCount;
      if (status & kEnd) return start;
      --tile;
    }
  }
}

// Keys are floats before the first pass and after the last, and ordered bits in between.
template <int kPass>
__global__ void __launch_bounds__(kThreads, 1152 / kThreads)
    distribute(const uint32_t* from, uint32_t* to, Totals* totals, int n) {
  using Scan = cub::BlockScan<uint32_t, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage scan_memory;
  __shared__ uint32_t staged[kTileKeys];
  __shared__ uint32_t of_warp[kWarps][kDigits];  // counts, and then places in `staged`
  __shared__ uint32_t shift[kDigits];            // from `staged` to the output
  __shared__ int own_tile;
  const int thread = threadIdx.x, warp = thread / 32, lane = thread % 32;
  // Tiles are handed out in order, so none waits for one that has not begun.
  if (thread == 0) own_tile = atomicAdd(totals->tiles_begun + kPass, 1);
#pragma unroll
  for (int digit = 0; digit < kDigits; digit += 32) of_warp[warp][digit + lane] = 0;
  __syncthreads();
  const int tile = own_tile;
  const int count = min(n - tile * kTileKeys, kTileKeys);

  // The last tile is filled up with keys that come last, and are never written.
  const int first = warp * 32 * kKeysEach + lane;
  from += tile * kTileKeys + first;
  uint32_t keys[kKeysEach];
#pragma unroll
  for (int i = 0; i < kKeysEach; ++i) {
    keys[i] = kPass == 0 ? 0x7fffffff : ~0u;
    if (32 * i < count - first) keys[i] = __ldcs(from + 32 * i);
  }
#pragma unroll
  for (uint32_t& key : keys) {
    if (kPass == 0) key = ordered_bits(__uint_as_float(key));
    atomicAdd(&of_warp[warp][digit_of(key, kPass)], 1);
  }
  __syncthreads();

  const bool has_digit = thread < kDigits;
  volatile uint32_t* statuses =
      reinterpret_cast<uint32_t*>(totals + 1) + kPass * gridDim.x * kDigits + thread;
  uint32_t in_tile = 0, tile_start = 0, output_start = 0;
  if (has_digit) {
#pragma unroll
    for (int w = 0; w < kWarps; ++w) in_tile += of_warp[w][thread];
    if (tile > 0) statuses[tile * kDigits] = kOwnCount | in_tile;
  }
  if (tile == 0) {
    Scan(scan_memory)
        .ExclusiveSum(has_digit ? totals->of_digit[kPass * kDigits + thread] : 0, output_start);
    __syncthreads();
  }
  Scan(scan_memory).ExclusiveSum(in_tile, tile_start);
  if (has_digit) {
    uint32_t place = tile_start;
#pragma unroll
    for (int w = 0; w < kWarps; ++w) {
      const uint32_t in_warp = of_warp[w][thread];
      of_warp[w][thread] = place;
      place += in_warp;
    }
  }
  __syncthreads();

#pragma unroll
  for (int i = 0; i < kKeysEach; ++i) {
    uint32_t& next = of_warp[warp][digit_of(keys[i], kPass)];
    if constexpr (kPass == 0) {
      // There is no order to keep yet.
      if (32 * i < count - first) staged[atomicAdd(&next, 1)] = keys[i];
    } else {
      const uint32_t peers = lanes_with_same_digit<kPass>(keys[i]);
      const uint32_t place = next + __popc(peers & ((1u << lane) - 1));
      __syncwarp();
      if (peers >> lane == 1) next = place + 1;
      staged[place] = keys[i];
      __syncwarp();
    }
  }

  if (has_digit) {
    if (tile > 0) output_start = look_back(statuses, tile);
    statuses[tile * kDigits] = kEnd | (output_start + in_tile);
    shift[thread] = output_start - tile_start;
  }
  __syncthreads();
  const auto write = [&](int place) {
    const uint32_t key = staged[place];
    to[shift[digit_of(key, kPass)] + place] =
        kPass == kPasses - 1 ? __float_as_uint(from_ordered_bits(key)) : key;
  };
  if (count == kTileKeys) {
#pragma unroll
    for (int i = 0; i < kKeysEach; ++i) write(i * kThreads + thread);
  } else {
    for (int place = thread; place < count; place += kThreads) write(place);
  }
}

size_t cleared_bytes(int64_t n) {
  return sizeof(Totals) + divide_up(n, kTileKeys) * kCounters * sizeof(uint32_t);
}

extern "C" size_t workspace_bytes(int64_t n) { return cleared_bytes(n) + n * sizeof(uint32_t); }

extern "C" void run(const real* x, real* sorted, int64_t n, void* workspace, cudaStream_t stream) {
  if (n <= sample_sort::kMostValues) return sample_sort::launch(x, sorted, n, stream);
  auto* totals = static_cast<Totals*>(workspace);
  auto* spare = static_cast<uint32_t*>(workspace) + cleared_bytes(n) / sizeof(uint32_t);
  auto* output = reinterpret_cast<uint32_t*>(sorted);
  cudaMemsetAsync(workspace, 0, cleared_bytes(n), stream);
  constexpr int kCounterBytes = kCounters * 32 * sizeof(uint32_t);
  cudaFuncSetAttribute(count_digits, cudaFuncAttributeMaxDynamicSharedMemorySize, kCounterBytes);
  count_digits<<<multiprocessors(), kCounters, kCounterBytes, stream>>>(x, totals, n);
  const int tiles = divide_up(n, kTileKeys);
  distribute<0>
      <<<tiles, kThreads, 0, stream>>>(reinterpret_cast<const uint32_t*>(x), spare, totals, n);
  distribute<1><<<tiles, kThreads, 0, stream>>>(spare, output, totals, n);
  distribute<2><<<tiles, kThreads, 0, stream>>>(output, spare, totals, n);
  distribute<3><<<tiles, kThreads, 0, stream>>>(spare, output, totals, n);
}
