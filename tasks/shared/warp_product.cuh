// A batch of matrix products in one launch, by the tensor cores' warp-wide instruction, which sm_80
// has too. It takes bf16, f16, and f32 as three TF32 products that are as accurate as
// multiply-adds. A block has one tile of c, and keeps several slices of terms on their way. No
// matrix may have 2^31 elements.
#pragma once

#include "launch.cuh"
#include "warp_multiply.cuh"
#include "warp_operands.cuh"

namespace warp_product {

struct Sizes {
  int m, n, k;
  int batch = 1;
};

template <int kTileRows, int kTileColumns, int kWarpsDown, int kWarpsAcross, int kRingSlices,
          int kResidentBlocks>
struct Tiling {
  static constexpr int kRows = kTileRows, kColumns = kTileColumns;
  static constexpr int kWarpRows = kRows / kWarpsDown, kWarpColumns = kColumns / kWarpsAcross;
  static constexpr int kThreads = 32 * kWarpsDown * kWarpsAcross;
  static constexpr int kSlots = kRingSlices, kBlocks = kResidentBlocks;

  static int64_t tiles(const Sizes& sizes) {
    return int64_t{sizes.batch} * divide_up(sizes.m, kRows) * divide_up(sizes.n, kColumns);
  }
};

constexpr int kSmallTileColumns = 32;  // tune: 32, 64
constexpr int kLargeF32WarpsDown = 2;  // tune: 2, 4

using Small = Tiling<32, kSmallTileColumns, 2, 2, 5, 1>;
using Medium = Tiling<128, 64, 4, 2, 4, 1>;
template <typename T>
using Large =
    std::conditional_t<sizeof(T) == 4,
                       Tiling<128, 64, kLargeF32WarpsDown, 2, 3, kLargeF32WarpsDown == 2 ? 3 : 2>,
                       Tiling<128, 128, 2, 4, 3, 2>>;

// From shared memory, where a row has kPitch values, so that whole lines are written.
template <typename Tile, int kPitch, typename Out>
__device__ __forceinline__ void store_tile(const Out* tile, Out* corner, int rows, int columns,
                                           int n) {
  constexpr int kCount = Pack<Out>::kCount, kAcross = Tile::kColumns / kCount;
  if (n % kCount == 0) {
    const int column = threadIdx.x % kAcross * kCount;
#pragma unroll
    for (int i = 0; i < Tile::kRows; i += Tile::kThreads / kAcross) {
      const int row = i + threadIdx.x / kAcross;
      const uint4 pack = *reinterpret_cast<const uint4*>(tile + row * kPitch + column);
      if (row < rows && column < columns)
        *reinterpret_cast<uint4*>(corner + row * n + column) = pack;
    }
  } else {
    for (int i = threadIdx.x; i < Tile::kRows * Tile::kColumns; i += Tile::kThreads) {
      const int row = i / Tile::kColumns, column = i % Tile::kColumns;
      if (row < rows && column < columns) corner[row * n + column] = tile[row * kPitch + column];
    }
  }
}

template <typename Tile, bool kAligned, typename A, typename B, typename Out>
__global__ void __launch_bounds__(Tile::kThreads, Tile::kBlocks)
    multiply_tiles(A a, B b, Out* c, Sizes sizes) {
  using T = typename A::Value;
  using Rows = Slices<A, Tile::kRows, Tile::kThreads, kAligned>;
  using Columns = Slices<B, Tile::kColumns, Tile::kThreads, kAligned>;
  constexpr int kDown = Tile::kWarpRows / 16, kAcross = Tile::kWarpColumns / 8;
  constexpr int kSlotBytes = Rows::kBytes + Columns::kBytes, kTerms = kTermsOfSlice<T>;
  extern __shared__ __align__(128) char slots[];

  const unsigned tiles_down = (sizes.m + Tile::kRows - 1) / Tile::kRows;
  const unsigned tiles_across = (sizes.n + Tile::kColumns - 1) / Tile::kColumns;
  const int matrix = blockIdx.x / tiles_across / tiles_down;
  const int top = blockIdx.x / tiles_across % tiles_down * Tile::kRows;
  const int left = blockIdx.x % tiles_across * Tile::kColumns;
  const Rows rows(a, {matrix, top, sizes.m, sizes.k});
  const Columns columns(b, {matrix, left, sizes.n, sizes.k});
  const auto fetch = [&](int slot, int term) {
    if (term < sizes.k) {
      rows.fetch(slots + slot * kSlotBytes, term);
      columns.fetch(slots + slot * kSlotBytes + Rows::kBytes, term);
    }
    asm volatile("cp.async.commit_group;" ::: "memory");
  };
#pragma unroll
  for (int slot = 0; slot < Tile::kSlots - 1; ++slot) fetch(slot, slot * kTerms);

  constexpr int kWarpsAcross = Tile::kColumns / Tile::kWarpColumns;
  const int warp_top = threadIdx.x / 32 / kWarpsAcross * Tile::kWarpRows;
  const int warp_left = threadIdx.x / 32 % kWarpsAcross * Tile::kWarpColumns;
  float sums[kDown][kAcross][4] = {};
  int slot = 0, free_slot = Tile::kSlots - 1;
#pragma unroll 1
  for (int term = 0; term < sizes.k; term += kTerms) {
    asm volatile("cp.async.wait_group %0;" ::"n"(Tile::kSlots - 2) : "memory");
    __syncthreads();
    fetch(free_slot, term + (Tile::kSlots - 1) * kTerms);
    const char* slice = slots + slot * kSlotBytes;
    // Both halves at once need more registers than several resident blocks leave.
#pragma unroll(Tile::kBlocks == 1 ? 2 : 1)
    for (int half = 0; half < 2; ++half) {
      Factors<T> of_a[2], of_b[kAcross];
#pragma unroll
      for (int j = 0; j < kAcross; ++j) {
        Columns::read_columns(of_b[j].high, slice + Rows::kBytes, warp_left + 8 * j, half);
        of_b[j].split();
      }
#pragma unroll
      for (int i = 0; i < kDown; ++i) {
#pragma unroll
        for (int step = 0; step < 2; ++step) {
          Rows::read_rows(of_a[step].high, slice, warp_top + 16 * i, 2 * half + step);
          of_a[step].split();
        }
        add_half(sums[i], of_a, of_b);
      }
    }
    free_slot = slot;
    slot = slot + 1 == Tile::kSlots ? 0 : slot + 1;
  }

  constexpr int kPitch = Tile::kColumns + 8;  // against bank conflicts
  static_assert(Tile::kRows * kPitch * sizeof(Out) <= Tile::kSlots * kSlotBytes);
  Out* tile = reinterpret_cast<Out*>(slots);
  Out* own = tile + (warp_top + threadIdx.x % 32 / 4) * kPitch + warp_left + threadIdx.x % 4 * 2;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 2 * kDown; ++i) {
#pragma unroll
    for (int j = 0; j < kAcross; ++j) {
      auto pair = pair_of<Out>(sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]);
      *reinterpret_cast<decltype(pair)*>(own + 8 * i * kPitch + 8 * j) = pair;
    }
  }
  __syncthreads();
  Out* corner = c + (int64_t{matrix} * sizes.m + top) * sizes.n + left;
  store_tile<Tile, kPitch>(tile, corner, sizes.m - top, sizes.n - left, sizes.n);
}

template <typename Tile, bool kAligned, typename A, typename B, typename Out>
void launch_tiles(const A& a, const B& b, Out* c, const Sizes& sizes, cudaStream_t stream) {
  constexpr int kSharedBytes =
      Tile::kSlots * (Slices<A, Tile::kRows, Tile::kThreads, kAligned>::kBytes +
                      Slices<B, Tile::kColumns, Tile::kThreads, kAligned>::kBytes);
  const auto kernel = multiply_tiles<Tile, kAligned, A, B, Out>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  kernel<<<Tile::tiles(sizes), Tile::kThreads, kSharedBytes, stream>>>(a, b, c, sizes);
}

// c is row-major. `a` is a ByLine or stands in for one, and `b` may also be a ByTerm.
template <typename A, typename B, typename Out>
void launch(const A& a, const B& b, Out* c, const Sizes& sizes, cudaStream_t stream) {
  using Largest = Large<typename A::Value>;
  const int processors = multiprocessors();
  if (!a.is_aligned() || !b.is_aligned()) {
    launch_tiles<Medium, false>(a, b, c, sizes, stream);
  } else if (Largest::tiles(sizes) >= 2 * processors) {
    launch_tiles<Largest, true>(a, b, c, sizes, stream);
  } else if (Medium::tiles(sizes) >= processors / 2) {
    launch_tiles<Medium, true>(a, b, c, sizes, stream);
  } else {
    launch_tiles<Small, true>(a, b, c, sizes, stream);
  }
}

}  // namespace warp_product
