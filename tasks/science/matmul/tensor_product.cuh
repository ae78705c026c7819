#pragma once

// The product of the split operands. A cluster of two blocks takes one square of c after another,
// and each block has a top and a bottom tile of it. One warpgroup fetches. Two more have half the
// rows of each tile, and take turns at the tensor cores: one adds up while the other multiplies.

#include "ring.cuh"

constexpr int kWarpgroup = 128;
constexpr int kConsumers = 2;
constexpr int kTensorThreads = (kConsumers + 1) * kWarpgroup;
// Squares are taken in stripes of this height, so that those in flight share operands in L2.
constexpr int kStripeSquares = 8;  // tune: 4, 8, 16

// Calls `visit(tile_row, tile_column)` with the top tile of each of this block's squares.
template <typename Visit>
__device__ __forceinline__ void for_each_square(const Scratch& scratch, Visit visit) {
  const int down = scratch.a.lines / kSquare, across = scratch.b.lines / kSquare;
#pragma unroll 1
  for (int square = blockIdx.x / kPair; square < down * across; square += gridDim.x / kPair) {
    const int top = square / (kStripeSquares * across) * kStripeSquares;
    const int within = square - top * across;
    const int height = min(kStripeSquares, down - top);
    visit(2 * (top + within % height), kPair * (within / height) + blockIdx.x % kPair);
  }
}

__device__ __forceinline__ void produce(const Scratch& scratch, Ring& ring) {
  const int rank = blockIdx.x % kPair;
  const size_t tile_bytes = size_t(scratch.steps) * kUnitBytes;
  for_each_square(scratch, [&](int tile_row, int tile_column) {
    const char* a = scratch.a.units + tile_row * tile_bytes;
    const char* b = scratch.b.units + tile_column * tile_bytes;
#pragma unroll 1
    for (int step = 0; step < scratch.steps; ++step, a += kUnitBytes, b += kUnitBytes) {
      ring.fill_together(a, rank);
      ring.fill(b);
      ring.fill_together(a + tile_bytes, rank);
    }
  });
}

__device__ __forceinline__ void take_turn(int consumer) {
  asm volatile("bar.sync %0, %1;" ::"r"(1 + consumer), "n"(kConsumers * kWarpgroup) : "memory");
}

__device__ __forceinline__ void pass_turn(int consumer) {
  asm volatile("bar.arrive %0, %1;" ::"r"(2 - consumer), "n"(kConsumers * kWarpgroup) : "memory");
}

// Sets `part` to the product of this consumer's rows of one unit with another unit.
__device__ __forceinline__ void multiply_units(Fragment& part, uint32_t a_unit, uint32_t b_unit,
                                               int consumer) {
  constexpr int kLineBytes = 2 * kUnitTerms, kWgmmaBytes = 32;
  const auto a_hi = SharedMatrix::at(a_unit + consumer * (kPlaneBytes / kConsumers));
  const auto b_hi = SharedMatrix::at(b_unit);
  const SharedMatrix a_lo = a_hi + kPlaneBytes, b_lo = b_hi + kPlaneBytes;
  __syncwarp();
  take_turn(consumer);
  wgmma_begin(part);
  // The small terms go first, so that fewer truncations meet a large sum.
#pragma unroll
  for (int at = 0; at < kLineBytes; at += kWgmmaBytes) {
    wgmma(part, a_lo + at, b_hi + at, at != 0);
    wgmma(part, a_hi + at, b_lo + at);
  }
#pragma unroll
  for (int at = 0; at < kLineBytes; at += kWgmmaBytes) wgmma(part, a_hi + at, b_hi + at);
  wgmma_commit();
  pass_turn(consumer);
  wgmma_wait(part);
}

__device__ __forceinline__ void add_to(Fragment& total, const Fragment& part) {
#pragma unroll
  for (int i = 0; i < 64; ++i) total[i] += part[i];
  pin(total);
}

// Stores this warp's band of a tile, and how many of its results are in doubt.
template <bool kAligned>
__device__ __forceinline__ void store_band(const Problem& problem, const Scratch& scratch,
                                           int tile_row, int tile_column, const Fragment& total,
                                           const Fragment& last_part) {
  const int band = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int first_row = tile_row * kTile + band * kBandRows + lane / 4;
  int first_column = tile_column * kTile + lane % 4 * 2;
  // Otherwise the top tile's column infos are kept for the bottom one, and spill.
  pin(first_column);
  const LineInfo rows[2] = {load_info(scratch.a.info + first_row),
                            load_info(scratch.a.info + first_row + 8)};
  int doubts = 0;
#pragma unroll
  for (int j = 0; j < kTile / 8; ++j) {
    const int column = first_column + 8 * j;
    const LineInfo left = load_info(scratch.b.info + column),
                   right = load_info(scratch.b.info + column + 1);
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const int row = first_row + 8 * i, at = 4 * j + 2 * i;
      const float2 pair = {
          unscale_or_doubt(total[at], last_part[at], rows[i], left, doubts),
          unscale_or_doubt(total[at + 1], last_part[at + 1], rows[i], right, doubts)};
      float* to = problem.c + row * problem.n + first_column + 8 * j;
      const bool inside = (row < problem.m) & (column < problem.n);
      if constexpr (kAligned) {
        if (inside) *reinterpret_cast<float2*>(to) = pair;
      } else {
        if (inside) to[0] = pair.x;
        if (inside & (column + 1 < problem.n)) to[1] = pair.y;
      }
    }
    pin(doubts);
  }
  doubts = across_lanes<1>(doubts, [](int x, int y) { return x + y; });
  if (lane == 0) scratch.doubts_of(tile_row, tile_column)[band] = doubts;
}

template <bool kAligned>
__device__ __forceinline__ void consume(const Problem& problem, const Scratch& scratch, Ring& ring,
                                        int consumer) {
  if (consumer == 1) pass_turn(consumer);
  for_each_square(scratch, [&](int tile_row, int tile_column) {
    Fragment top = {}, bottom = {}, part = {};
    uint32_t b_slot;
    const auto add_to_top = [&] {
      const uint32_t a_slot = ring.acquire();
      b_slot = ring.acquire();
      multiply_units(part, ring.unit(a_slot), ring.unit(b_slot), consumer);
      ring.release(a_slot);
      add_to(top, part);
    };
    const auto add_to_bottom = [&] {
      const uint32_t a_slot = ring.acquire();
      multiply_units(part, ring.unit(a_slot), ring.unit(b_slot), consumer);
      ring.release(b_slot);
      ring.release(a_slot);
      add_to(bottom, part);
    };
#pragma unroll 1
    for (int step = 1; step < scratch.steps; ++step) {
      add_to_top();
      add_to_bottom();
    }
    add_to_top();
    store_band<kAligned>(problem, scratch, tile_row, tile_column, top, part);
    add_to_bottom();
    store_band<kAligned>(problem, scratch, tile_row + 1, tile_column, bottom, part);
  });
  // The other consumer's last pass must not be left pending.
  if (consumer == 0) take_turn(consumer);
}

template <bool kAligned>
__global__ void CLUSTER_OF(kPair) __launch_bounds__(kHopper ? kTensorThreads : 32, 1)
    tensor_product(Problem problem, Scratch scratch) {
  if constexpr (kHopper) {
    extern __shared__ char ring_memory[];
    Ring ring(ring_memory);
    if (threadIdx.x == 0) ring.initialise(kBands);
    __syncthreads();
    cluster_sync();

    // The shuffle tells the compiler that the whole warp agrees.
    const int warpgroup = __shfl_sync(kWholeWarp, threadIdx.x / kWarpgroup, 0);
    if (warpgroup == kConsumers) {
      asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
      if (threadIdx.x % kWarpgroup == 0) produce(scratch, ring);
      __syncwarp();
      cluster_sync();
    } else {
      asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
      consume<kAligned>(problem, scratch, ring, warpgroup);
      // A block must stay while the other can still signal to it.
      cluster_sync();
    }
  }
}

// The card alone does not tell, since Hopper also runs code that was built for others. The launch
// bound of the loaded kernel does.
inline bool has_tensor_product() {
  cudaFuncAttributes attributes = {};
  cudaFuncGetAttributes(&attributes, tensor_product<true>);
  return attributes.maxThreadsPerBlock >= kTensorThreads;
}

template <bool kAligned>
void launch_tensor_product(const Problem& problem, const Scratch& scratch, cudaStream_t stream) {
  int device = 0, processors = kPair;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  const int squares = (scratch.a.lines / kSquare) * (scratch.b.lines / kSquare);
  const int rounds = divide_up(squares, processors / kPair);
  const int blocks = kPair * divide_up(squares, rounds);
  const auto kernel = tensor_product<kAligned>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, Ring::kSharedBytes);
  kernel<<<blocks, kTensorThreads, Ring::kSharedBytes, stream>>>(problem, scratch);
}
