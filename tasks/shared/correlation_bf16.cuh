// A correlation in bf16 on the tensor cores. For each row of the filter, 16 rows of the input are
// multiplied by a band matrix whose columns are shifted copies of that row.
//
// A warp has a tile of outputs to itself, as kPhases products whose rows interleave. One fragment
// of the input then serves them all, each with another row of the filter. A NaN or an infinity
// spoils a few outputs beside its windows, through the zeros of the band.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "../gpumode/conv2d/fft/addresses.cuh"
#include "correlation.cuh"
#include "packs.cuh"

constexpr int kWarps = 4;   // tune: 2, 4, 8
constexpr int kPhases = 4;  // tune: 2, 4

constexpr int kThreads = 32 * kWarps;
constexpr int kTileRows = 16 * kPhases;
constexpr int kPack = Pack<real>::kCount;
constexpr int kRowPacks = 2 * kFold / kPack;   // of the input
constexpr int kBandPacks = kFold / kPack + 1;  // that one pack of outputs depends on
constexpr int kBandPitch = 48;

union Tile {
  Pack<real> input[kTileRows + kFold][kRowPacks];
  __nv_bfloat162 output[kTileRows][kFold / 2 + 1];

  // Rows that are kPhases apart are read together, and so lie in different banks.
  __device__ Pack<real>& pack(int row, int index) {
    return input[row][index ^ (row / kPhases % kRowPacks)];
  }
};

struct CorrelationMemory {
  Tile tiles[kWarps];
  __nv_bfloat162 bands[kFold][kBandPitch];  // [i][p] is taps p - 7 and p - 6 of row i
};

// The lanes name the rows of four 8 x 8 matrices.
__device__ __forceinline__ void load_matrices(uint32_t* to, const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

__device__ __forceinline__ void multiply_one_pack(float* sums, const uint32_t* a,
                                                  const uint32_t* b) {
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(b[0]));
}

__device__ __forceinline__ void multiply_two_packs(float* sums, const uint32_t* a,
                                                   const uint32_t* b) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// Pack n of the outputs takes packs n to n + 4 of the input, in the pairs that were loaded
// together.
__device__ __forceinline__ void add_filter_row(float (&sums)[kFold / kPack][4],
                                               const uint32_t* packs, const uint32_t* band) {
#pragma unroll
  for (int pair = 0; pair < 2; ++pair) {
#pragma unroll
    for (int n = 0; n < kFold / kPack; ++n) {
      const int step = 2 * pair + n % 2;
      multiply_two_packs(sums[n], packs + 2 * (n + step), band + step);
    }
  }
#pragma unroll
  for (int n = 0; n < kFold / kPack; ++n) {
    const int step = n % 2 == 0 ? kBandPacks - 1 : 0;
    multiply_one_pack(sums[n], packs + 2 * (n + step), band + step);
  }
}

__device__ __forceinline__ void fetch_tile(Tile& tile, const real* input, int corner,
                                           const Correlation& shape) {
  const int lane = threadIdx.x % 32;
  const int rows = kTileRows + shape.taps_y - 1;
  for (int row = lane / kRowPacks; row < rows; row += 32 / kRowPacks) {
    Pack<real>& pack = tile.pack(row, lane % kRowPacks);
    const int at = corner + row * shape.in_pitch + lane % kRowPacks * kPack;
    if (at % kPack == 0 && at + kPack <= shape.in_count) {
      __pipeline_memcpy_async(&pack, input + at, sizeof pack);
      continue;
    }
#pragma unroll
    for (int i = 0; i < kPack; ++i) pack[i] = at + i < shape.in_count ? input[at + i] : real(0.f);
  }
}

__global__ void __launch_bounds__(kThreads, 16 / kWarps)
    multiply_by_bands(const real* __restrict__ input, const real* __restrict__ filter,
                      real* __restrict__ output, Correlation shape, int tiles) {
  extern __shared__ float4 shared[];
  CorrelationMemory& memory = *reinterpret_cast<CorrelationMemory*>(shared);
  Tile& tile = memory.tiles[threadIdx.x / 32];
  const int lane = threadIdx.x % 32;
  const int index = blockIdx.x * kWarps + threadIdx.x / 32;
  const int top = index / shape.tiles_across() * kTileRows;
  const int left = index % shape.tiles_across() * kFold;

  if (index < tiles) fetch_tile(tile, input, top * shape.in_pitch + left, shape);
  __pipeline_commit();
#pragma unroll
  for (int first = 0; first < kFold * kBandPitch; first += kThreads) {
    const int i = (first + threadIdx.x) / kBandPitch;
    const int p = (first + threadIdx.x) % kBandPitch;
    memory.bands[i][p] = {shape.weight(filter, i, p - 7), shape.weight(filter, i, p - 6)};
  }
  __pipeline_wait_prior(0);
  __syncthreads();
  if (index >= tiles) return;

  float sums[kPhases][kFold / kPack][4] = {};
  uint32_t bands[kPhases][kBandPacks] = {};  // row `step` of the filter is at step % kPhases
  for (int first = 0; first < shape.taps_y + kPhases - 1; first += kPhases) {
#pragma unroll
    for (int turn = 0; turn < kPhases; ++turn) {
      const int step = first + turn;
      if (step >= shape.taps_y + kPhases - 1) break;
      const __nv_bfloat162* band = &memory.bands[min(step, kFold - 1)][lane % 4 * 2 - lane / 4 + 7];
#pragma unroll
      for (int i = 0; i < kBandPacks; ++i)
        bands[turn][i] = reinterpret_cast<const uint32_t&>(band[i * kPack]);
      uint32_t packs[2 * kRowPacks];
#pragma unroll
      for (int i = 0; i < kRowPacks; i += 2) {
        load_matrices(packs + 2 * i, &tile.pack(step + lane % 16 * kPhases, i + lane / 16));
      }
#pragma unroll
      for (int phase = 0; phase < kPhases; ++phase) {
        if (step < phase || step - phase >= shape.taps_y) continue;
        add_filter_row(sums[phase], packs, bands[(turn + kPhases - phase) % kPhases]);
      }
    }
  }

  // Through shared memory, so that the warp stores a row at a time, wherever it starts.
  __syncwarp();
#pragma unroll
  for (int phase = 0; phase < kPhases; ++phase) {
#pragma unroll
    for (int n = 0; n < kFold / kPack; ++n) {
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const float* pair = sums[phase][n] + 2 * half;
        tile.output[phase + (lane / 4 + 8 * half) * kPhases][4 * n + lane % 4] =
            __floats2bfloat162_rn(pair[0], pair[1]);
      }
    }
  }
  __syncwarp();
  const int rows = shape.rows_in_column(left + lane) - top;
  real* to = output + top * shape.out_pitch + left + lane;
  real column[kTileRows];
#pragma unroll
  for (int y = 0; y < kTileRows; ++y)
    column[y] = reinterpret_cast<const real*>(tile.output[y])[lane];
#pragma unroll
  for (int y = 0; y < kTileRows; ++y) {
    real* place = advance(to, shape.out_pitch);
    if (y < rows) *place = column[y];
  }
}

inline void correlate(const real* input, const real* filter, real* output, const Correlation& shape,
                      cudaStream_t stream) {
  constexpr int kBytes = sizeof(CorrelationMemory);
  const int tiles = shape.tiles(kTileRows);
  cudaFuncSetAttribute(multiply_by_bands, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  multiply_by_bands<<<divide_up(tiles, kWarps), kThreads, kBytes, stream>>>(input, filter, output,
                                                                            shape, tiles);
}
