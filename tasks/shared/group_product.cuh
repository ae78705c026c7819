// A product of 16-bit matrices by Hopper's warpgroups. A cluster of two blocks takes one pair of
// tiles after another, one above the other, and each block fetches half of b's share for both. In
// a block, one thread fills a ring of slots by tensor copies, and two warpgroups multiply 64 rows
// each. Results leave by tensor copies too, so that the next tile can begin.
#pragma once

#include <algorithm>

#include "group_instructions.cuh"
#include "launch.cuh"
#include "warp_multiply.cuh"

namespace group_product {

constexpr int kRows = 128;
constexpr int kTerms = 64;  // of a slot
constexpr int kBlocks = 2;
constexpr int kMultiplyingWarps = 8;
constexpr int kThreads = 32 * (kMultiplyingWarps + 1);
constexpr int kWarpRows = kRows / kMultiplyingWarps;
constexpr int kRowsBytes = kRows * kBoxRowBytes;
// Of b as [k][n], a slot holds panels of this many columns.
constexpr int kPanelColumns = 64;
constexpr int kPanelBytes = kTerms * kBoxRowBytes;
constexpr int kOutboxBytes = kWarpRows * kBoxRowBytes;
constexpr int kOutboxes = 2;  // for each warp
constexpr int kRingBytes = 192 << 10;
constexpr int kBarriersAt = kRingBytes + kMultiplyingWarps * kOutboxes * kOutboxBytes;
constexpr int kSharedBytes = kSwizzleBytes + kBarriersAt + 16 * sizeof(uint64_t);
// Pairs are taken in stripes of this height, so that those in flight share operands in L2.
constexpr int kStripePairs = 8;  // tune: 4, 8, 16

struct Job {
  CUtensorMap a, b, c;
  int pairs_down, tiles_across, k;
};

// A slot is empty once both blocks have read it, since each writes into the other's.
template <int kColumns>
struct Cursor {
  static constexpr int kSlotBytes = kRowsBytes + kColumns * kBoxRowBytes;
  static constexpr int kSlots = kRingBytes / kSlotBytes;

  uint32_t base;
  uint32_t slot = 0;
  uint32_t phase = 0;

  __device__ uint32_t rows() const { return base + slot * kSlotBytes; }
  __device__ uint32_t columns() const { return rows() + kRowsBytes; }
  __device__ uint32_t full() const { return base + kBarriersAt + slot * 2 * sizeof(uint64_t); }
  __device__ uint32_t empty() const { return full() + sizeof(uint64_t); }

  __device__ void advance() {
    if (++slot < kSlots) return;
    slot = 0;
    phase ^= 1;
  }
};

// Calls `visit(top, left)` with the corner of each of this block's tiles.
template <int kColumns, typename Visit>
__device__ __forceinline__ void for_each_tile(const Job& job, Visit visit) {
  const int pairs = job.pairs_down * job.tiles_across;
#pragma unroll 1
  for (int pair = blockIdx.x / kBlocks; pair < pairs; pair += gridDim.x / kBlocks) {
    const int stripe_top = pair / (kStripePairs * job.tiles_across) * kStripePairs;
    const int within = pair - stripe_top * job.tiles_across;
    const int height = min(kStripePairs, job.pairs_down - stripe_top);
    const int tile_row = (stripe_top + within % height) * kBlocks + blockIdx.x % kBlocks;
    visit(tile_row * kRows, within / height * kColumns);
  }
}

template <int kColumns, bool kByTerm>
__device__ __forceinline__ void fill_slots(const Job& job, Cursor<kColumns> at) {
  const int rank = blockIdx.x % kBlocks;
  for_each_tile<kColumns>(job, [&](int top, int left) {
#pragma unroll 1
    for (int term = 0; term < job.k; term += kTerms, at.advance()) {
      barrier_wait(at.empty(), at.phase ^ 1);
      barrier_expect(at.full(), at.kSlotBytes);
      load_box(at.rows(), job.a, top, term, at.full());
      const int first = rank * (kByTerm ? kTerms : kColumns) / kBlocks;
      const uint32_t to = at.columns() + first * kBoxRowBytes;
      if constexpr (kByTerm) {
#pragma unroll
        for (int panel = 0; panel < kColumns / kPanelColumns; ++panel) {
          load_box_to_pair(to + panel * kPanelBytes, job.b, term + first,
                           left + panel * kPanelColumns, at.full());
        }
      } else {
        load_box_to_pair(to, job.b, left + first, term, at.full());
      }
    }
  });
}

// Sends a warp's rows of a tile through its outboxes, of which it has used `sent` so far.
template <typename Out, int kCount>
__device__ __forceinline__ void send_rows(const Job& job, const float (&sums)[kCount], int top,
                                          int left, char* outboxes, unsigned& sent) {
  constexpr int kBoxColumns = kBoxRowBytes / sizeof(Out);
  const int lane = threadIdx.x % 32, row = lane / 4;
#pragma unroll
  for (int first = 0; first < 2 * kCount; first += kBoxColumns) {
    char* outbox = outboxes + sent++ % kOutboxes * kOutboxBytes;
    if (lane == 0) wait_for_stores<kOutboxes - 1>();
    __syncwarp();
#pragma unroll
    for (int i = 0; i < kBoxColumns / 4; ++i) {
      const int byte = (i / 2 * 8 + lane % 4 * 2) * sizeof(Out);
      auto pair = pair_of<Out>(sums[first / 2 + 2 * i], sums[first / 2 + 2 * i + 1]);
      *reinterpret_cast<decltype(pair)*>(outbox + (row + i % 2 * 8) * kBoxRowBytes +
                                         (byte ^ row * 16)) = pair;
    }
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    if (lane == 0) store_box(job.c, top, left + first, shared_address(outbox));
  }
}

template <typename In, typename Out, int kColumns, bool kByTerm>
__device__ __forceinline__ void multiply_slots(const Job& job, Cursor<kColumns> at, char* outboxes,
                                               int warp) {
  const int lane = threadIdx.x % 32;
  const auto release = [&](uint32_t empty) {
    if (lane < kBlocks) barrier_arrive_in_block(lane, empty);
  };
  float sums[kColumns / 2] = {};
  unsigned sent = 0;
  for_each_tile<kColumns>(job, [&](int top, int left) {
    uint32_t in_use = 0;
    hold(sums);
#pragma unroll 1
    for (int term = 0; term < job.k; term += kTerms, at.advance()) {
      barrier_wait(at.full(), at.phase);
      __syncwarp();
      const uint64_t a = describe_boxes(at.rows() + warp / 4 * (kRowsBytes / 2));
      const uint64_t b =
          kByTerm ? describe_boxes(at.columns(), kPanelBytes) : describe_boxes(at.columns());
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
      for (int i = 0; i < kTerms; i += 16) {
        // Descriptors count in units of 16 bytes.
        const int along = i * sizeof(In) / 16, down = i * kBoxRowBytes / 16;
        start_product<In, kByTerm>(sums, a + along, b + (kByTerm ? down : along), term + i > 0);
      }
      wgmma_commit();
      wait_for_products<1>();
      if (term > 0) release(in_use);
      in_use = at.empty();
    }
    __syncwarp();
    wait_for_products<0>();
    hold(sums);
    release(in_use);
    send_rows<Out>(job, sums, top + warp * kWarpRows, left, outboxes, sent);
  });
  if (lane == 0) wait_for_stores<0>();
}

template <typename In, typename Out, int kColumns, bool kByTerm>
__global__ void CLUSTER_OF(kBlocks) __launch_bounds__(kHopper ? kThreads : 32, 1)
    multiply_pairs(const __grid_constant__ Job job) {
  if constexpr (kHopper) {
    extern __shared__ char unaligned[];
    char* memory = unaligned + (0 - shared_address(unaligned)) % kSwizzleBytes;
    const Cursor<kColumns> start = {shared_address(memory)};
    if (threadIdx.x == 0) {
      prefetch_map(job.a), prefetch_map(job.b), prefetch_map(job.c);
      for (Cursor<kColumns> at = start; at.phase == 0; at.advance()) {
        barrier_init(at.full(), 1);
        barrier_init(at.empty(), kBlocks * kMultiplyingWarps);
      }
      publish_barriers();
    }
    __syncthreads();
    cluster_sync();

    // The shuffle tells the compiler that the whole warp agrees.
    const int warp = __shfl_sync(kWholeWarp, threadIdx.x / 32, 0);
    if (warp < kMultiplyingWarps) {
      char* outboxes = memory + kRingBytes + warp * kOutboxes * kOutboxBytes;
      multiply_slots<In, Out, kColumns, kByTerm>(job, start, outboxes, warp);
    } else if (threadIdx.x == 32 * kMultiplyingWarps) {
      fill_slots<kColumns, kByTerm>(job, start);
    }
    __syncwarp();
    // A block must stay while the other can still signal to it.
    cluster_sync();
  }
}

template <int kColumns, bool kByTerm, typename In, typename Out>
void launch_pairs(const In* a, const In* b, Out* c, int m, int n, int k, cudaStream_t stream) {
  const Job job = {
      map_boxes(a, m, k, kRows),
      kByTerm ? map_boxes(b, k, n, kTerms / kBlocks) : map_boxes(b, n, k, kColumns / kBlocks),
      map_boxes(c, m, n, kWarpRows),
      divide_up(m, kBlocks * kRows),
      divide_up(n, kColumns),
      k};
  const int pairs = job.pairs_down * job.tiles_across;
  const int clusters = divide_up(pairs, divide_up(pairs, multiprocessors() / kBlocks));
  const auto kernel = multiply_pairs<In, Out, kColumns, kByTerm>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  kernel<<<kBlocks * clusters, kThreads, kSharedBytes, stream>>>(job);
}

// Returns false, and does nothing, for a tiny or ragged product, or in a build for another card.
template <bool kByTerm, typename In, typename Out>
bool try_launch(const In* a, const In* b, Out* c, int m, int n, int k, cudaStream_t stream) {
  if (m < kRows || n < 128 || k < kTerms || n % 8 != 0 || k % 8 != 0) return false;
  cudaFuncAttributes attributes = {};
  cudaFuncGetAttributes(&attributes, multiply_pairs<In, Out, 256, kByTerm>);
  if (attributes.maxThreadsPerBlock < kThreads) return false;

  // A narrower tile spreads the work more evenly, but fetches more for each result.
  const auto cost = [&](int columns) {
    const int pairs = divide_up(m, kBlocks * kRows) * divide_up(n, columns);
    return divide_up(pairs, multiprocessors() / kBlocks) * (columns + 48);
  };
  const int least = std::min({cost(256), cost(128), cost(64)});
  const auto launch = cost(256) == least   ? launch_pairs<256, kByTerm, In, Out>
                      : cost(128) == least ? launch_pairs<128, kByTerm, In, Out>
                                           : launch_pairs<64, kByTerm, In, Out>;
  launch(a, b, c, m, n, k, stream);
  return true;
}

}  // namespace group_product
