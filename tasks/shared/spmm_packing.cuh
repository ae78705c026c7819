// Repacks a sparse matrix, from any format, into the order in which spmm_tiles.cuh reads it.
//
// The matrix is cut into tiles of rows and chunks of columns. A warp works on four rows at a time,
// which is a turn, and its turns within one chunk lie end to end in a run. Entries come in pairs,
// the four rows' pairs are interleaved, and zeros fill the shorter rows of a turn.
#pragma once

#include <algorithm>

#include "launch.cuh"
#include "packs.cuh"
#include "reductions.cuh"
#include "sparse_loads.cuh"

constexpr int kTileWarps = 32;        // tune: 16, 32
constexpr int kMostChunkCols = 1792;  // tune: 896, 1280, 1792

constexpr int kSlabBytes = 128;  // of each dense row, so that reading one meets every bank once
constexpr int kRowLanes = kSlabBytes / sizeof(Pack<real>);
constexpr int kTurnRows = 32 / kRowLanes;
constexpr int kTurns = 32 / Pack<real>::kCount;  // a thread holds 32 sums
constexpr int kTileRows = kTurns * kTileWarps * kTurnRows;

// A negative column marks a slot without an entry.
struct Place {
  int row;
  int col;
};

struct alignas(4) EntryPair {
  uint16_t places[2];  // the column within the chunk, from 1; 0 is padding
  real values[2];
};

struct Packing {
  int tiles;
  int chunks;
  int chunk_cols;
  int runs;
  int64_t capacity;  // in pairs

  EntryPair* pairs = nullptr;
  int* counts = nullptr;  // of the entries in each row of each run
  int* taken = nullptr;   // like `bounds`, in steps of kTurnRows pairs
  int* bounds = nullptr;  // where each run starts, and where each of its turns ends

  Packing(int64_t rows, int64_t cols, int64_t nnz) {
    tiles = divide_up(rows, kTileRows);
    chunks = divide_up(cols, std::min(kMostChunkCols, most_shared_bytes() / kSlabBytes - 1));
    chunk_cols = divide_up(cols, chunks);
    runs = tiles * chunks * kTileWarps;
    // At worst each turn has entries in one row alone, and an odd number of them.
    capacity = divide_up(nnz + std::min<int64_t>(nnz, runs * kTurns), 2) * kTurnRows;
  }

  size_t zeroed_bytes() const {
    return capacity * sizeof(EntryPair) + (runs * kTurns * kTurnRows + 1) * sizeof(int);
  }

  size_t bytes() const { return zeroed_bytes() + runs * (kTurns + 1) * sizeof(int); }

  void lay_out(void* workspace) {
    pairs = static_cast<EntryPair*>(workspace);
    counts = reinterpret_cast<int*>(pairs + capacity);
    taken = counts + runs * kTurns * kTurnRows;
    bounds = taken + 1;
  }

  __device__ int run_of(int tile, int chunk, int warp) const {
    return (tile * chunks + chunk) * kTileWarps + warp;
  }

  // Neighbouring turns of rows go to different warps, which spreads a crowded part of the matrix.
  __device__ static int row_of(int tile, int turn, int warp, int member) {
    return tile * kTileRows + (turn * kTileWarps + warp) * kTurnRows + member;
  }
};

enum class PackingPass { count, write };

// The second pass counts down what the first counted up, which gives each entry a rank in its row.
template <PackingPass kPass, typename Locate>
__global__ void pack_entries(Packing packing, const real* values, int slots, Locate locate) {
  const int slot = blockIdx.x * blockDim.x + threadIdx.x;
  if (slot >= slots) return;
  const auto [row, col] = locate(slot);
  if (col < 0) return;
  const int member = row % kTurnRows;
  const int warp = row / kTurnRows % kTileWarps;
  const int turn = row / (kTurnRows * kTileWarps) % kTurns;
  const int run = packing.run_of(row / kTileRows, col / packing.chunk_cols, warp);
  int* count = &packing.counts[(run * kTurns + turn) * kTurnRows + member];
  if constexpr (kPass == PackingPass::count) {
    atomicAdd(count, 1);
  } else {
    const int start = packing.bounds[run * (kTurns + 1) + turn];
    const real value = values[slot];
    const int rank = atomicSub(count, 1) - 1;
    EntryPair& pair = packing.pairs[(start + rank / 2) * kTurnRows + member];
    pair.places[rank % 2] = col % packing.chunk_cols + 1;
    pair.values[rank % 2] = value;
  }
}

// A warp for each run, and a lane for each of its rows. Runs may lie in any order.
__global__ void allot_runs(Packing packing) {
  constexpr int kRunRows = kTurns * kTurnRows;
  const int run = blockIdx.x * kTileWarps + threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  const int count = lane < kRunRows ? packing.counts[run * kRunRows + lane] : 0;
  int end = (reduce_lanes<kTurnRows>(count, Larger{}) + 1) / 2;
  for (int step = kTurnRows; step < 32; step *= 2) {
    const int before = __shfl_up_sync(~0u, end, step);
    if (lane >= step) end += before;
  }
  const int start = __shfl_sync(~0u, lane == 31 ? atomicAdd(packing.taken, end) : 0, 31);
  int* bounds = packing.bounds + run * (kTurns + 1);
  if (lane == 0) bounds[0] = start;
  if (lane < kRunRows && lane % kTurnRows == 0) bounds[lane / kTurnRows + 1] = start + end;
}

// locate(slot) gives the Place of values[slot].
template <typename Locate>
void pack_matrix(const Packing& packing, const real* values, int slots, Locate locate,
                 cudaStream_t stream) {
  const int blocks = divide_up(slots, 256);
  cudaMemsetAsync(packing.pairs, 0, packing.zeroed_bytes(), stream);
  pack_entries<PackingPass::count><<<blocks, 256, 0, stream>>>(packing, values, slots, locate);
  allot_runs<<<packing.runs / kTileWarps, kTileWarps * 32, 0, stream>>>(packing);
  pack_entries<PackingPass::write><<<blocks, 256, 0, stream>>>(packing, values, slots, locate);
}
