// c = A b for a sparse A. Every entry gathers a row of b, which shared memory delivers five times
// as fast as the L2 cache. So a block keeps a tile of c in registers, one slab of 128 bytes wide,
// and passes that slab of b through shared memory, a chunk of rows at a time.
#pragma once

#include <cuda_pipeline.h>

#include "spmm_packing.cuh"

constexpr int kBandSlabs = 16;  // tune: 4, 16, 32

constexpr int kTileThreads = kTileWarps * 32;
constexpr int kLaneCols = Pack<real>::kCount;
constexpr int kSlabCols = kRowLanes * kLaneCols;
// f32 is bound by shared memory, so it skips the padding. bf16 is bound by instructions.
constexpr bool kSkipsPadding = sizeof(real) == 4;

// Hands a warp the pairs of its run. Each lane holds one pair of its row, and has the next in
// flight.
class RunReader {
 public:
  __device__ RunReader(const EntryPair* pairs, int start, int end) : end_(end * kTurnRows) {
    at_ = (start + threadIdx.x % kRowLanes) * kTurnRows + threadIdx.x % 32 / kRowLanes;
    advance(pairs);
  }

  // Moves on by kRowLanes steps.
  __device__ void advance(const EntryPair* pairs) {
    const uint32_t* words = reinterpret_cast<const uint32_t*>(pairs) + at_ * kWords;
#pragma unroll
    for (int w = 0; w < kWords; ++w) {
      held_[w] = coming_[w];
      if (at_ < end_) coming_[w] = __ldg(words + w);
    }
    at_ += kRowLanes * kTurnRows;
  }

  __device__ EntryPair pair(int step) const {
    uint32_t words[kWords];
#pragma unroll
    for (int w = 0; w < kWords; ++w) words[w] = __shfl_sync(~0u, held_[w], step, kRowLanes);
    EntryPair pair;
    memcpy(&pair, words, sizeof pair);
    return pair;
  }

 private:
  static constexpr int kWords = sizeof(EntryPair) / 4;

  int at_;
  int end_;
  uint32_t held_[kWords] = {};
  uint32_t coming_[kWords] = {};
};

// `slab` starts at this lane's part of row 0, which is zero.
__device__ __forceinline__ void add_pair(const EntryPair& pair, SharedArray<uint4> slab,
                                         float (&sums)[kLaneCols]) {
  uint32_t places;
  memcpy(&places, pair.places, sizeof places);
  uint4 gathered[2] = {};
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    const uint32_t place = i == 0 ? places & 0xffff : places >> 16;
    if (!kSkipsPadding || place != 0) gathered[i] = slab[place * kRowLanes];
  }
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    const float value = float(pair.values[i]);
    const uint32_t words[] = {gathered[i].x, gathered[i].y, gathered[i].z, gathered[i].w};
#pragma unroll
    for (int j = 0; j < kLaneCols; ++j) {
      const uint32_t word = words[j * 4 / kLaneCols];
      const uint32_t bits = sizeof(real) == 4 ? word : j % 2 == 0 ? word << 16 : word & 0xffff0000;
      sums[j] += value * __uint_as_float(bits);
    }
  }
}

// Starts to copy `count` rows of b, from this lane's column `col`, to the slab's rows from 1.
template <bool kAligned>
__device__ __forceinline__ void fill_slab(SharedArray<uint4> slab, const real* b, int count,
                                          int col, int n) {
#pragma unroll 1
  for (int k = threadIdx.x / kRowLanes; k < count && col < n; k += kTileThreads / kRowLanes) {
    const real* from = b + k * n + col;
    uint4* to = &slab[(k + 1) * kRowLanes];
    if constexpr (kAligned) {
      __pipeline_memcpy_async(to, from, sizeof *to);
    } else {
      for (int j = 0; j < min(kLaneCols, n - col); ++j) reinterpret_cast<real*>(to)[j] = from[j];
    }
  }
  __pipeline_commit();
}

template <bool kAligned>
__device__ __forceinline__ void store_sums(const float (&sums)[kLaneCols], real* to, int room) {
  Pack<real> pack;
#pragma unroll
  for (int j = 0; j < kLaneCols; ++j) {
    pack[j] = real(sums[j]);
    if (!kAligned && j < room) to[j] = pack[j];
  }
  if constexpr (kAligned) {
    uint4 bits;
    memcpy(&bits, &pack, sizeof bits);
    __stcs(reinterpret_cast<uint4*>(to), bits);  // so that c does not push b out of the cache
  }
}

// Blocks that run together share a band of slabs, so that its part of b stays in the L2 cache.
template <bool kAligned>
__global__ void __launch_bounds__(kTileThreads, 1024 / kTileThreads)
    multiply_tiles(Packing packing, const real* b, real* c, int rows, int cols, int n) {
  extern __shared__ uint4 slab_words[];
  const int slab_col = (blockIdx.z * kBandSlabs + blockIdx.x) * kSlabCols;
  if (slab_col >= n) return;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  const int col = slab_col + lane % kRowLanes * kLaneCols;
  const SharedArray<uint4> slab(slab_words + lane % kRowLanes);
  if (threadIdx.x < kRowLanes) slab[0] = {};

  float sums[kTurns][kLaneCols] = {};
  for (int chunk = 0; chunk < packing.chunks; ++chunk) {
    const int run = packing.run_of(blockIdx.y, chunk, warp);
    const int bound = packing.bounds[run * (kTurns + 1) + min(lane, kTurns)];
    const int first = chunk * packing.chunk_cols;
    const int last = min(first + packing.chunk_cols, cols);
    __syncthreads();
    fill_slab<kAligned>(slab, b + int64_t{first} * n, last - first, col, n);
    const int start = __shfl_sync(~0u, bound, 0);
    RunReader reader(packing.pairs, start, __shfl_sync(~0u, bound, kTurns));
    const int turn_ends = bound - start;
    __pipeline_wait_prior(0);
    __syncthreads();
#pragma unroll 1
    for (int k = last + threadIdx.x; k < min(last + packing.chunk_cols, cols); k += kTileThreads) {
      prefetch_into_l2(b + int64_t{k} * n + slab_col);
    }

    int step = 0;
#pragma unroll
    for (int turn = 0; turn < kTurns; ++turn) {
      const int end = __shfl_sync(~0u, turn_ends, turn + 1);
      while (step < end) {
        if (step % kRowLanes == 0) reader.advance(packing.pairs);
        const int stop = min(end, (step | (kRowLanes - 1)) + 1);
#pragma unroll 1
        for (; step < stop; ++step) add_pair(reader.pair(step), slab, sums[turn]);
      }
      // Storing after each turn spreads the writes over the arithmetic.
      const int row = Packing::row_of(blockIdx.y, turn, warp, lane / kRowLanes);
      if (last == cols && row < rows && col < n) {
        store_sums<kAligned>(sums[turn], c + int64_t{row} * n + col, n - col);
      }
    }
  }
}

// locate(slot) gives the Place of values[slot]. The workspace has Packing's bytes.
template <typename Locate>
void spmm_by_tiles(const real* values, int slots, Locate locate, const real* b, real* c, int rows,
                   int cols, int nnz, int n, void* workspace, cudaStream_t stream) {
  Packing packing(rows, cols, nnz);
  packing.lay_out(workspace);
  pack_matrix(packing, values, slots, locate, stream);
  const int slabs = divide_up(n, kSlabCols);
  const dim3 grid(std::min(slabs, kBandSlabs), packing.tiles, divide_up(slabs, kBandSlabs));
  const int bytes = (packing.chunk_cols + 1) * kSlabBytes;
  const auto kernel = n % kLaneCols == 0 ? multiply_tiles<true> : multiply_tiles<false>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most_shared_bytes());
  kernel<<<grid, kTileThreads, bytes, stream>>>(packing, b, c, rows, cols, n);
}
