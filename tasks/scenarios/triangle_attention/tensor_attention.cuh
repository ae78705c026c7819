// Attention by wgmma. Two warpgroups have half a tile of queries each. In its turn, one multiplies
// the last weights by their values and finds the next scores, while the other exponentiates.
// A tile may run on into the next head, whose rows get no weight.
#pragma once

#include <algorithm>

#include "../../shared/reductions.cuh"
#include "tile_ring.cuh"

namespace tensor {

using group_product::describe_boxes;
using group_product::kBoxRowBytes;
using group_product::kSwizzleBytes;

constexpr int kKeySlots = 5;       // tune: 4, 5
constexpr bool kTakeTurns = true;  // tune: true, false
constexpr int kQuerySlots = 2;
constexpr int kWarpgroup = 128;
constexpr int kThreads = kTileThreads + kWarpgroup;

using QueryRing = TileRing<kQuerySlots>;
using KeyRing = TileRing<kKeySlots>;  // each tile of keys is followed by its values
using Weights = uint32_t[32];         // pairs of bf16, laid out as the scores are

constexpr int kRingBytes = (kQuerySlots + kKeySlots) * kTileBytes;
constexpr int kSharedBytes =
    kSwizzleBytes + kRingBytes + QueryRing::kBarrierBytes + KeyRing::kBarrierBytes;

struct Maps {
  CUtensorMap q, k, v;
};

// That of a Fragment.
struct Layout {
  __device__ static int query(int score) {
    return threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + score / 2 % 2 * 8;
  }
  __device__ static int key(int score) { return score / 4 * 8 + threadIdx.x % 4 * 2 + score % 2; }
};

// A block takes a late and an early tile of queries together, so that all such pairs cost the same.
__host__ __device__ inline int pairs_in_head(const Attention& problem) {
  return (problem.tiles() + 1) / 2;
}

template <typename Visit>
__device__ __forceinline__ void for_each_query_tile(const Attention& problem, Visit visit) {
  const int pairs = pairs_in_head(problem);
#pragma unroll 1
  for (int pair = blockIdx.x; pair < problem.batch * problem.heads * pairs; pair += gridDim.x) {
    const int early = pair % pairs;
#pragma unroll 1
    for (int tile = problem.tiles() - 1 - early;; tile = early) {
      visit(pair / pairs, tile);
      if (tile == early) break;
    }
  }
}

__device__ __forceinline__ void produce(const Attention& problem, const Maps& maps,
                                        QueryRing& queries, KeyRing& keys) {
  for_each_query_tile(problem, [&](int head, int query_tile) {
    const int first_row = head * problem.length;
    queries.fill(maps.q, first_row + query_tile * kSide);
#pragma unroll 1
    for (int tile = 0; tile <= query_tile; ++tile) {
      keys.fill(maps.k, first_row + tile * kSide);
      keys.fill(maps.v, first_row + tile * kSide);
    }
  });
}

// Either way, all warps of the group meet here.
__device__ __forceinline__ void take_turn(int group) {
  constexpr int kMeeting = kTakeTurns ? kTileThreads : kWarpgroup;
  __syncwarp();
  asm volatile("bar.sync %0, %1;" ::"r"(1 + group), "n"(kMeeting) : "memory");
}

__device__ __forceinline__ void pass_turn(int group) {
  if (kTakeTurns) asm volatile("bar.arrive %0, %1;" ::"r"(2 - group), "n"(kTileThreads) : "memory");
}

__device__ __forceinline__ void start_scores(Fragment& scores, uint32_t queries, uint32_t keys) {
  const uint64_t a = describe_boxes(queries), b = describe_boxes(keys);
#pragma unroll
  for (int step = 0; step < 8; ++step) {
    const int offset = (step / 4 * kBoxBytes + step % 4 * 32) / 16;
    group_product::start_product<real, false>(scores, a + offset, b + offset, step > 0);
  }
}

#define FOUR(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)

// The weights come from registers, and the rows of the values' boxes are terms.
__device__ __forceinline__ void start_sums(Fragment& sums, const Weights& weights,
                                           uint32_t values) {
  const uint64_t b = describe_boxes(values, kBoxBytes);
#pragma unroll
  for (int step = 0; step < 8; ++step) {
    asm volatile(
        "{ .reg .pred p; setp.eq.b32 p, 0, 0;\n"
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
        "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
        "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
        "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
        "}, {%64, %65, %66, %67}, %68, p, 1, 1, 1; }"
        : SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48)
        : "r"(weights[4 * step]), "r"(weights[4 * step + 1]), "r"(weights[4 * step + 2]),
          "r"(weights[4 * step + 3]), "l"(b + step * (2 * kSwizzleBytes / 16))
        : "memory");
  }
}

#undef SIXTEEN
#undef FOUR

__device__ __forceinline__ uint32_t round_pair(float first, float second) {
  const __nv_bfloat162 pair = __floats2bfloat162_rn(first, second);
  return reinterpret_cast<const uint32_t&>(pair);
}

__device__ __forceinline__ void weigh(Weights& weights, float (&totals)[2], const Fragment& scores,
                                      uint64_t seen) {
#pragma unroll
  for (int pair = 0; pair < 32; ++pair) {
    const float first = weight_of(scores[2 * pair], seen, 2 * pair);
    const float second = weight_of(scores[2 * pair + 1], seen, 2 * pair + 1);
    totals[pair % 2] += first + second;
    weights[pair] = round_pair(first, second);
  }
  // All this must be done before the turn begins.
#pragma unroll
  for (uint32_t& pair : weights) asm volatile("" : "+r"(pair)::"memory");
  asm volatile("" : "+f"(totals[0]), "+f"(totals[1])::"memory");
}

// A warp's results leave as whole rows, through the place where its queries were.
__device__ __forceinline__ void store_results(real* out, int rows, char* tile, const Fragment& sums,
                                              const float (&totals)[2]) {
  const auto pack_at = [&](int row, int pack) {
    return tile + pack / 8 * kBoxBytes + row * kBoxRowBytes + (pack ^ row) % 8u * 16;
  };
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    const float scale = __fdividef(1, reduce_lanes<4>(totals[half], Add()));
#pragma unroll
    for (int pack = 0; pack < 16; ++pack) {
      const int at = 4 * pack + 2 * half;
      reinterpret_cast<uint32_t*>(pack_at(Layout::query(at), pack))[threadIdx.x % 4] =
          round_pair(sums[at] * scale, sums[at + 1] * scale);
    }
  }
  __syncwarp();
  const int first_row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 16, pack = threadIdx.x % 16;
  uint4 results[8];
#pragma unroll
  for (int i = 0; i < 8; ++i)
    results[i] = *reinterpret_cast<const uint4*>(pack_at(first_row + 2 * i, pack));
  // The copy engine writes there next. After the stores, this fence would wait for them.
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  uint4* const to = reinterpret_cast<uint4*>(out + first_row * kWidth) + pack;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    if (first_row + 2 * i < rows) __stcs(to + 2 * i * kWidth / 8, results[i]);
  }
}

__device__ __forceinline__ void consume(const Attention& problem, char* query_tiles,
                                        QueryRing& queries, KeyRing& keys, int group) {
  const auto release = [&](int slot) {
    if (threadIdx.x % 32 == 0) keys.release(slot);
  };
  const auto end_turn = [&] {
    wgmma_commit();
    pass_turn(group);
    group_product::wait_for_products<0>();
  };
  if (group == 1) pass_turn(group);
  Fragment scores = {};
  for_each_query_tile(problem, [&](int head, int query_tile) {
    const uint64_t* next_seen = problem.seen_of(head / problem.heads, query_tile, 0);
    uint64_t seen = *next_seen;
    const int query_slot = queries.acquire();
    const uint32_t own_queries = queries.address(query_slot) + group * (kBoxBytes / 2);
    int key_slot = keys.acquire();
    take_turn(group);
    wgmma_begin(scores);
    start_scores(scores, own_queries, keys.address(key_slot));
    end_turn();
    pin(scores);
    release(key_slot);

    Fragment sums = {};
    float totals[2] = {};
    Weights weights;
#pragma unroll 1
    for (int tile = 0; tile < query_tile; ++tile) {
      weigh(weights, totals, scores, seen);
      seen = *(next_seen += kTileThreads);
      const int value_slot = keys.acquire();
      key_slot = keys.acquire();
      take_turn(group);
      pin(sums);
      wgmma_begin(scores);
      start_sums(sums, weights, keys.address(value_slot));
      start_scores(scores, own_queries, keys.address(key_slot));
      end_turn();
      pin(sums);
      pin(scores);
      release(value_slot);
      release(key_slot);
    }

    weigh(weights, totals, scores, seen);
    const int value_slot = keys.acquire();
    take_turn(group);
    wgmma_begin(sums);
    start_sums(sums, weights, keys.address(value_slot));
    end_turn();
    pin(sums);
    release(value_slot);
    const int first_row = query_tile * kSide;
    store_results(problem.out + (head * problem.length + first_row) * kWidth,
                  problem.length - first_row, query_tiles + query_slot * kTileBytes, sums, totals);
    queries.release(query_slot);
  });
  // The other group's last pass must not be left pending.
  if (group == 0) take_turn(group);
}

__global__ void __launch_bounds__(kHopper ? kThreads : 32, 1)
    attend([[maybe_unused]] Attention problem, [[maybe_unused]] const __grid_constant__ Maps maps) {
  if constexpr (kHopper) {
    extern __shared__ char unaligned[];
    char* const memory = unaligned + -shared_address(unaligned) % kSwizzleBytes;
    const uint32_t tiles = shared_address(memory), barriers = tiles + kRingBytes;
    QueryRing queries(tiles, barriers);
    KeyRing keys(tiles + kQuerySlots * kTileBytes, barriers + QueryRing::kBarrierBytes);
    if (threadIdx.x == 0) {
      queries.initialise(kTileThreads);
      keys.initialise(kTileThreads / 32);
      publish_barriers();
    }
    __syncthreads();

    // The shuffle tells the compiler that the whole warp agrees.
    const int group = __shfl_sync(~0u, threadIdx.x / kWarpgroup, 0);
    if (group == 2) {
      asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
      if (threadIdx.x == kTileThreads) produce(problem, maps, queries, keys);
    } else {
      asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
      consume(problem, memory, queries, keys, group);
    }
  }
}

// The launch bound of the loaded kernel tells whether it was built for Hopper.
inline bool is_available() {
  cudaFuncAttributes attributes = {};
  cudaFuncGetAttributes(&attributes, attend);
  return attributes.maxThreadsPerBlock >= kThreads;
}

inline void launch(const Attention& problem, cudaStream_t stream) {
  launch_pack_mask<Layout>(problem, stream);
  const int heads = problem.batch * problem.heads;
  const auto map = [&](const real* rows) {
    return group_product::map_boxes(rows, heads * problem.length, kWidth, kSide);
  };
  const int blocks = std::min(heads * pairs_in_head(problem), multiprocessors());
  cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  attend<<<blocks, kThreads, kSharedBytes, stream>>>(
      problem, {map(problem.q), map(problem.k), map(problem.v)});
}

}  // namespace tensor
