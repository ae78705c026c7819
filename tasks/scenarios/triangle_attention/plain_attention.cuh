// Attention by f32 multiply-adds. A block has one tile of queries, and a thread 8 x 8 of the scores
// and of the results. Keys arrive while values are used, and values while keys are.
#pragma once

#include <cuda_pipeline.h>

#include "../../shared/packs.cuh"
#include "../../shared/reductions.cuh"
#include "tiles.cuh"

namespace plain {

constexpr int kScoreUnroll = 2;  // tune: 1, 2, 4
constexpr int kValueUnroll = 2;  // tune: 1, 2, 4
constexpr int kBand = 32;        // keys whose weights are in shared memory at once

using Quad = Pack<float>;
using Rows = float[kSide][kWidth + 4];
using Square = float[8][8];

struct Memory {
  Rows queries, keys, values;
  float weights[kSide][kBand + 16];
};

// A thread's queries lie 16 apart, and so do its keys. Half a warp shares its queries.
struct Layout {
  __device__ static int query(int score) { return score / 8 * 16 + threadIdx.x / 16; }
  __device__ static int key(int score) { return score % 8 * 16 + threadIdx.x % 16; }
};

__device__ __forceinline__ Quad quad_at(const float& first) {
  return reinterpret_cast<const Quad&>(first);
}

// Rows past the end repeat the last.
__device__ __forceinline__ void fetch(Rows& to, const real* head, int tile, int length) {
  const int column = threadIdx.x % 32 * 4;
#pragma unroll
  for (int step = 0; step < kSide; step += kTileThreads / 32) {
    const int row = step + threadIdx.x / 32;
    const real* from = head + min(tile * kSide + row, length - 1) * kWidth + column;
    if constexpr (sizeof(real) == sizeof(float)) {
      __pipeline_memcpy_async(&to[row][column], from, sizeof(Quad));
    } else {
      for (int i = 0; i < 4; ++i) to[row][column + i] = from[i];
    }
  }
  __pipeline_commit();
}

__device__ __forceinline__ void await_fetches() {
  __pipeline_wait_prior(0);
  __syncthreads();
}

// On the diagonal, a thread's query i comes before all its keys j > i.
template <bool kDiagonal>
__device__ __forceinline__ void add_scores(Square& scores, const Memory& memory) {
#pragma unroll kScoreUnroll
  for (int d = 0; d < kWidth; d += 4) {
    Quad queries[8];
#pragma unroll
    for (int i = 0; i < 8; ++i) queries[i] = quad_at(memory.queries[Layout::query(8 * i)][d]);
#pragma unroll
    for (int j = 0; j < 8; ++j) {
      const Quad key = quad_at(memory.keys[Layout::key(j)][d]);
#pragma unroll
      for (int term = 0; term < 4; ++term) {
#pragma unroll
        for (int i = kDiagonal ? j : 0; i < 8; ++i) scores[i][j] += queries[i][term] * key[term];
      }
    }
  }
}

// A thread has four neighbouring channels in each half of the width.
__device__ __forceinline__ int channel(int half) { return half * 64 + threadIdx.x % 16 * 4; }

// Only the thread's queries from kFirst on see the band.
template <int kBandIndex, int kFirst>
__device__ __forceinline__ void add_band(Square& sums, const Square& weights, Memory& memory) {
  __syncwarp();
#pragma unroll
  for (int i = kFirst; i < 8; ++i) {
#pragma unroll
    for (int j = 0; j < 2; ++j)
      memory.weights[Layout::query(8 * i)][Layout::key(j)] = weights[i][2 * kBandIndex + j];
  }
  __syncwarp();
#pragma unroll kValueUnroll
  for (int key = 0; key < kBand; key += 4) {
    Quad of_query[8];
#pragma unroll
    for (int i = kFirst; i < 8; ++i)
      of_query[i] = quad_at(memory.weights[Layout::query(8 * i)][key]);
#pragma unroll
    for (int term = 0; term < 4; ++term) {
      const float* row = memory.values[kBandIndex * kBand + key + term];
      const Quad value[2] = {quad_at(row[channel(0)]), quad_at(row[channel(1)])};
#pragma unroll
      for (int i = kFirst; i < 8; ++i) {
#pragma unroll
        for (int c = 0; c < 8; ++c) sums[i][c] += of_query[i][term] * value[c / 4][c % 4];
      }
    }
  }
}

template <bool kDiagonal>
__device__ __forceinline__ void add_tile(Square& sums, float (&totals)[8], Memory& memory,
                                         const Attention& problem, int head, int query_tile,
                                         int key_tile) {
  const int start = head * problem.length * kWidth;
  const uint64_t seen = *problem.seen_of(head / problem.heads, query_tile, key_tile);
  await_fetches();
  fetch(memory.values, problem.v + start, key_tile, problem.length);
  Square weights = {};
  add_scores<kDiagonal>(weights, memory);
  await_fetches();
  if (!kDiagonal) fetch(memory.keys, problem.k + start, key_tile + 1, problem.length);
#pragma unroll
  for (int i = 0; i < 8; ++i) {
#pragma unroll
    for (int j = 0; j < (kDiagonal ? i + 1 : 8); ++j)
      totals[i] += weights[i][j] = weight_of(weights[i][j], seen, 8 * i + j);
  }
  add_band<0, 0>(sums, weights, memory);
  add_band<1, kDiagonal ? 2 : 0>(sums, weights, memory);
  add_band<2, kDiagonal ? 4 : 0>(sums, weights, memory);
  add_band<3, kDiagonal ? 6 : 0>(sums, weights, memory);
}

__global__ void __launch_bounds__(kTileThreads, 1) attend(Attention problem) {
  extern __shared__ Quad quads[];
  Memory& memory = reinterpret_cast<Memory&>(*quads);
  const int head = blockIdx.y;
  const int query_tile = gridDim.x - 1 - blockIdx.x;  // the longest first
  const int start = head * problem.length * kWidth;
  fetch(memory.queries, problem.q + start, query_tile, problem.length);
  fetch(memory.keys, problem.k + start, 0, problem.length);
  Square sums = {};
  float totals[8] = {};
#pragma unroll 1
  for (int key_tile = 0; key_tile < query_tile; ++key_tile)
    add_tile<false>(sums, totals, memory, problem, head, query_tile, key_tile);
  add_tile<true>(sums, totals, memory, problem, head, query_tile, query_tile);

  struct alignas(4 * sizeof(real)) Results {
    real values[4];
  };
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const float scale = 1 / reduce_lanes<16>(totals[i], Add());
    const int row = query_tile * kSide + Layout::query(8 * i);
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      Results results;
      for (int c = 0; c < 4; ++c) results.values[c] = sums[i][4 * half + c] * scale;
      if (row < problem.length)
        *reinterpret_cast<Results*>(problem.out + start + row * kWidth + channel(half)) = results;
    }
  }
}

inline void launch(const Attention& problem, cudaStream_t stream) {
  launch_pack_mask<Layout>(problem, stream);
  cudaFuncSetAttribute(attend, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Memory));
  const dim3 grid(problem.tiles(), problem.batch * problem.heads);
  attend<<<grid, kTileThreads, sizeof(Memory), stream>>>(problem);
}

}  // namespace plain
