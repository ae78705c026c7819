#pragma once

// Scales the operands and splits them into f16 parts. A line's scale depends on all of it, so it is
// held in registers meanwhile, and read only once. An octet is eight consecutive terms of a line.

#include <cuda_fp16.h>

#include "hopper.cuh"
#include "scratch.cuh"

constexpr int kRowThreads = 256;
constexpr int kStripColumns = 32;  // tune: 16, 32
constexpr int kStripBlocks = 8;
constexpr int kBlockOctets = 64;
constexpr int kStripThreads = kStripColumns / 4 * kBlockOctets;
// What a row's block or a strip's cluster holds in one round.
constexpr int kRoundTerms = 8 * kStripBlocks * kBlockOctets;

// Four neighbours in a row of a matrix that is padded with zeros.
template <bool kAligned>
__device__ __forceinline__ void load_four(const float* matrix, int rows, int columns, int row,
                                          int column, float* four) {
  const float* from = matrix + row * columns + column;
  if constexpr (kAligned) {
    float4 loaded = {};
    if (row < rows && column < columns) loaded = __ldg(reinterpret_cast<const float4*>(from));
    four[0] = loaded.x, four[1] = loaded.y, four[2] = loaded.z, four[3] = loaded.w;
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) four[i] = row < rows && column + i < columns ? __ldg(from + i) : 0;
  }
}

// As bits, which are ordered like the magnitudes.
template <int kOctets>
__device__ __forceinline__ unsigned largest_of(const float (&octets)[kOctets][8]) {
  float largest = 0;
#pragma unroll
  for (int i = 0; i < kOctets * 8; ++i) largest = fmaxf(largest, fabsf(octets[i / 8][i % 8]));
  return __float_as_uint(largest);
}

// These two gather into shared memory, for lines whose threads lie kStride apart.
template <int kStride>
__device__ __forceinline__ void gather_largest(unsigned* largest, unsigned own) {
  own = across_lanes<kStride>(own, [](unsigned x, unsigned y) { return max(x, y); });
  if (threadIdx.x % 32 < kStride) atomicMax(largest, own);
}

template <int kStride, int kOctets>
__device__ __forceinline__ void gather_census(Census* census, const float (&octets)[kOctets][8],
                                              float scale) {
  Census own = 0;
#pragma unroll
  for (int i = 0; i < kOctets; ++i) own += take_census(octets[i], scale);
  own = across_lanes<kStride>(own, [](Census x, Census y) { return x + y; });
  if (threadIdx.x % 32 < kStride) atomicAdd(census, own);
}

__device__ __forceinline__ void store_octet(const Operand& operand, int steps, int line, int octet,
                                            const float (&values)[8], float scale) {
  if (octet * 8 >= steps * kUnitTerms) return;
  alignas(16) __half2 hi[4];
  alignas(16) __half2 lo[4];
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const float x = values[2 * i] * scale, y = values[2 * i + 1] * scale;
    hi[i] = __floats2half2_rn(x, y);
    lo[i] = __floats2half2_rn(x - __low2float(hi[i]), y - __high2float(hi[i]));
  }
  char* to = octet_address(operand, steps, line, octet);
  *reinterpret_cast<uint4*>(to) = *reinterpret_cast<const uint4*>(hi);
  *reinterpret_cast<uint4*>(to + kPlaneBytes) = *reinterpret_cast<const uint4*>(lo);
}

// A block for each row of a.
template <bool kAligned, int kRounds>
__global__ void __launch_bounds__(kRowThreads) split_rows(Problem problem, Scratch scratch) {
  constexpr int kOctets = kRounds * kRoundTerms / (8 * kRowThreads);
  __shared__ unsigned largest;
  __shared__ Census census;
  const int row = blockIdx.x;
  if (threadIdx.x == 0) largest = census = 0;
  __syncthreads();

  float octets[kOctets][8];
#pragma unroll
  for (int i = 0; i < kOctets; ++i) {
    const int term = 8 * (i * kRowThreads + threadIdx.x);
    load_four<kAligned>(problem.a, problem.m, problem.k, row, term, octets[i]);
    load_four<kAligned>(problem.a, problem.m, problem.k, row, term + 4, octets[i] + 4);
  }
  gather_largest<1>(&largest, largest_of(octets));
  __syncthreads();

  const float scale = scale_for(largest);
#pragma unroll
  for (int i = 0; i < kOctets; ++i) {
    store_octet(scratch.a, scratch.steps, row, i * kRowThreads + threadIdx.x, octets[i], scale);
  }
  gather_census<1>(&census, octets, scale);
  __syncthreads();
  if (threadIdx.x == 0) scratch.a.info[row] = describe_line(largest, census, problem.k);
}

// A cluster for each strip of columns of b. A thread has an octet of four columns for each round.
template <bool kAligned, int kRounds>
__global__ void CLUSTER_OF(kStripBlocks)
    __launch_bounds__(kStripThreads, 1024 / kStripThreads / kRounds)
        split_columns(Problem problem, Scratch scratch) {
  if constexpr (kHopper) {
    constexpr int kAcross = kStripColumns / 4;
    __shared__ unsigned block_largest[kStripColumns], largest[kStripColumns];
    __shared__ Census census[kStripColumns];  // the first block's gets the others' too
    const int rank = blockIdx.x % kStripBlocks;
    const int strip = blockIdx.x / kStripBlocks * kStripColumns;
    const int own = threadIdx.x % kAcross * 4;
    const int first_octet = rank * kBlockOctets + threadIdx.x / kAcross;
    const bool keeps_column = threadIdx.x < kStripColumns;
    if (keeps_column) block_largest[threadIdx.x] = census[threadIdx.x] = 0;
    __syncthreads();

    float octets[4][kRounds][8];
#pragma unroll
    for (int i = 0; i < kRounds * 8; ++i) {
      const int term = i / 8 * kRoundTerms + 8 * first_octet + i % 8;
      float four[4];
      load_four<kAligned>(problem.b, problem.k, problem.n, term, strip + own, four);
#pragma unroll
      for (int j = 0; j < 4; ++j) octets[j][i / 8][i % 8] = four[j];
    }
#pragma unroll
    for (int j = 0; j < 4; ++j)
      gather_largest<kAcross>(&block_largest[own + j], largest_of(octets[j]));
    cluster_sync();
    if (keeps_column) {
      unsigned bits = 0;
#pragma unroll
      for (int i = 0; i < kStripBlocks; ++i)
        bits = max(bits, *in_block(i, &block_largest[threadIdx.x]));
      largest[threadIdx.x] = bits;
    }
    __syncthreads();

#pragma unroll
    for (int j = 0; j < 4; ++j) {
      gather_census<kAcross>(&census[own + j], octets[j], scale_for(largest[own + j]));
    }
    __syncthreads();
    if (rank != 0 && keeps_column)
      atomicAdd(in_block(0, &census[threadIdx.x]), census[threadIdx.x]);
    // Before the stores, which it would wait for.
    cluster_arrive();
#pragma unroll
    for (int i = 0; i < 4 * kRounds; ++i) {
      const int j = i % 4, round = i / 4;
      store_octet(scratch.b, scratch.steps, strip + own + j, round * kRoundTerms / 8 + first_octet,
                  octets[j][round], scale_for(largest[own + j]));
    }
    cluster_wait();
    if (rank == 0 && keeps_column) {
      scratch.b.info[strip + threadIdx.x] =
          describe_line(largest[threadIdx.x], census[threadIdx.x], problem.k);
    }
  }
}

template <bool kAligned>
void launch_split(const Problem& problem, const Scratch& scratch, cudaStream_t stream) {
  const bool one_round = problem.k <= kRoundTerms;
  const auto rows = one_round ? split_rows<kAligned, 1> : split_rows<kAligned, 2>;
  const auto columns = one_round ? split_columns<kAligned, 1> : split_columns<kAligned, 2>;
  const int strips = scratch.b.lines / kStripColumns;
  columns<<<strips * kStripBlocks, kStripThreads, 0, stream>>>(problem, scratch);
  rows<<<scratch.a.lines, kRowThreads, 0, stream>>>(problem, scratch);
}
