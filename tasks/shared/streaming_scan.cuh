// A scan of a long vector in one launch, which reads it once.
//
// Resident blocks take tiles in turn, so between a block's tile and its next lie as many tiles as
// there are blocks. It adds their sums, one a thread, to a total of its own. No total is handed
// from block to block, so the result is the same every time. A tile is fetched three rounds ahead
// and its sum is published one round ahead, so a block seldom waits for either.
//
// A Job says what is summed and what becomes of it:
//   Sum                           float or int; an int must not be negative
//   kThreads, kPacks              a block's threads, and the packs of a tile that each holds
//   weigh(value)                  what a value adds; 0 for the zeros that pad the last tile
//   finish(packs, first, before)  called by whole warps. packs[p] starts at element
//                                 first + (32 * p + lane) * kWidth, and `before` is the sum of all
//                                 elements before `first`, which may lie past the end
#pragma once

#include "cooperative.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int kWidth = Pack<real>::kCount;
constexpr int kStages = 3;
constexpr unsigned kUnpublished = ~0u;  // -1, or a NaN that no addition gives

// The sum over the lanes before this one, and over all.
template <typename Sum>
struct LaneSums {
  Sum before;
  Sum all;
};

template <typename Sum>
__device__ __forceinline__ LaneSums<Sum> sum_lanes(Sum value) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int step = 1; step < 32; step *= 2) {
    const Sum earlier = __shfl_up_sync(~0u, value, step);
    if (lane >= step) value += earlier;
  }
  const Sum before = __shfl_up_sync(~0u, value, 1);
  return {lane == 0 ? 0 : before, __shfl_sync(~0u, value, 31)};
}

template <typename Job>
__device__ __forceinline__ typename Job::Sum weigh_pack(const Pack<real>& pack) {
  typename Job::Sum sum = 0;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) sum += Job::weigh(pack[i]);
  return sum;
}

// Starts to copy the pack at x[first] into shared memory, with zeros past the end.
__device__ __forceinline__ void fetch_pack(uint4* to, const real* x, int first, int n) {
  if (first + kWidth <= n) {
    const unsigned address = __cvta_generic_to_shared(to);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(x + first)
                 : "memory");
    return;
  }
  Pack<real> pack;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) pack[i] = first + i < n ? x[first + i] : real(0.0f);
  store_pack(reinterpret_cast<real*>(to), pack);
}

template <int kPending>
__device__ __forceinline__ void await_fetches() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kPending) : "memory");
}

template <typename Sum>
__device__ __forceinline__ Sum await_sum(const volatile unsigned* slot) {
  unsigned bits = *slot;
  while (bits == kUnpublished) bits = *slot;
  Sum sum;
  memcpy(&sum, &bits, sizeof sum);
  return sum;
}

template <typename Job>
__global__ __launch_bounds__(Job::kThreads,
                             1024 / Job::kThreads) void scan_tiles(const real* x, int n, int tiles,
                                                                   volatile unsigned* tile_sums,
                                                                   Job job) {
  using Sum = typename Job::Sum;
  constexpr int kPacks = Job::kPacks;
  constexpr int kWarps = Job::kThreads / 32;
  constexpr int kTilePacks = Job::kThreads * kPacks;
  extern __shared__ uint4 stages[];  // a thread reads only what it fetched
  __shared__ Sum warp_sums[kStages][kWarps];
  __shared__ Sum between_sums[2][kWarps];
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const int blocks = gridDim.x;

  const auto tile_of = [&](int round) -> int { return blockIdx.x + round * blocks; };
  const auto place_of = [&](int p) { return (warp * kPacks + p) * 32 + lane; };
  const auto staged = [&](int round, int p) {
    return stages + round % kStages * kTilePacks + place_of(p);
  };
  const auto read = [&](int round, int p) {
    const uint4 bits = *staged(round, p);
    Pack<real> pack;
    memcpy(&pack, &bits, sizeof pack);
    return pack;
  };
  const auto fetch = [&](int round) {
    if (tile_of(round) < tiles) {
#pragma unroll
      for (int p = 0; p < kPacks; ++p) {
        fetch_pack(staged(round, p), x, (tile_of(round) * kTilePacks + place_of(p)) * kWidth, n);
      }
    }
    asm volatile("cp.async.commit_group;" ::: "memory");
  };
  const auto weigh = [&](int round) {
    Sum sum = 0;
#pragma unroll
    for (int p = 0; p < kPacks; ++p) sum += weigh_pack<Job>(read(round, p));
    sum = reduce_lanes(sum, Add{});
    if (lane == 0) warp_sums[round % kStages][warp] = sum;
  };
  const auto publish = [&](int round) {
    if (warp != 0) return;
    const Sum sum = reduce_lanes<kWarps>(warp_sums[round % kStages][lane % kWarps], Add{});
    unsigned bits;
    memcpy(&bits, &sum, sizeof bits);
    if (lane == 0) tile_sums[tile_of(round)] = bits;
  };

  for (int round = 0; round < kStages; ++round) fetch(round);
  for (int round = 1 + threadIdx.x; tile_of(round) < tiles; round += Job::kThreads) {
    tile_sums[tile_of(round)] = kUnpublished;
  }
  await_fetches<kStages - 1>();
  weigh(0);
  __syncthreads();
  publish(0);
  sync_grid();

  double before_tile = 0;
  for (int round = 0; tile_of(round) < tiles; ++round) {
    const bool has_next = tile_of(round + 1) < tiles;
    await_fetches<kStages - 2>();
    if (has_next) weigh(round + 1);

    // This comes before the next fetch, so that it does not queue behind it.
    const int back = 1 + threadIdx.x;
    Sum between = 0;
    if (back <= min(blocks, tile_of(round)))
      between = await_sum<Sum>(tile_sums + tile_of(round) - back);
    between = reduce_lanes(between, Add{});
    if (lane == 0) between_sums[round % 2][warp] = between;

    Pack<real> packs[kPacks];
#pragma unroll
    for (int p = 0; p < kPacks; ++p) packs[p] = read(round, p);
    __syncthreads();
    if (has_next) publish(round + 1);
    fetch(round + kStages);

    before_tile += reduce_lanes<kWarps>(between_sums[round % 2][lane % kWarps], Add{});
    const Sum in_tile = reduce_lanes(lane < warp ? warp_sums[round % kStages][lane] : 0, Add{});
    const int first = (tile_of(round) * kTilePacks + warp * kPacks * 32) * kWidth;
    job.finish(packs, first, static_cast<Sum>(before_tile + in_tile));
  }
}

template <typename Job>
int64_t scan_tiles_of(int64_t n) {
  return divide_up(n, Job::kThreads * Job::kPacks * kWidth);
}

template <typename Job>
size_t scan_bytes(int64_t n) {
  return scan_tiles_of<Job>(n) * sizeof(unsigned);
}

template <typename Job>
void streaming_scan(const real* x, int n, void* workspace, cudaStream_t stream, Job job) {
  const int tiles = scan_tiles_of<Job>(n);
  launch_together(scan_tiles<Job>, std::min(tiles, Job::kThreads), Job::kThreads,
                  kStages * Job::kThreads * Job::kPacks * sizeof(uint4), stream, x, n, tiles,
                  static_cast<unsigned*>(workspace), job);
}
