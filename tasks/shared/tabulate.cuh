// out[row][col] = table.value_at(row, col), stored 16 bytes at a time whatever the rows' length.
// A thread's neighbouring loads meet in L1, so memory still delivers each sector once.
//
// A table may also have pack_at(row, col), which serves where rows are whole packs. Both may be
// called more than once for the last elements.
#pragma once

#include "divisor.cuh"
#include "launch.cuh"
#include "packs.cuh"

constexpr int kPackValues = Pack<real>::kCount;

template <bool kWholePacks, typename Table>
__device__ __forceinline__ Pack<real> pack_of_table(const Table& table, int first, int count,
                                                    Divisor cols) {
  if constexpr (kWholePacks && requires { &Table::pack_at; }) {
    return table.pack_at(cols.quotient(first), cols.remainder(first));
  } else {
    Pack<real> pack;
#pragma unroll
    for (int k = 0; k < kPackValues; ++k) {
      // Within one row, the compiler does that row's part of the work once.
      const int i = kWholePacks ? first : min(first + k, count - 1);
      pack[k] = table.value_at(cols.quotient(i), cols.remainder(i) + (kWholePacks ? k : 0));
    }
    return pack;
  }
}

template <int kThreads, int kPacks, bool kWholePacks, typename Table>
__global__ void __launch_bounds__(kThreads)
    write_table(Table table, real* __restrict__ out, int count, Divisor cols) {
  constexpr int kStride = kThreads * kPackValues;
  const int first = blockIdx.x * kPacks * kStride + threadIdx.x * kPackValues;
  const int last = (count - 1) / kPackValues * kPackValues;
  // Clamped, not skipped, so that no branch stands between the loads.
  Pack<real> packs[kPacks];
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
    packs[p] = pack_of_table<kWholePacks>(table, min(first + p * kStride, last), count, cols);
  }
  if (first + (kPacks - 1) * kStride + kPackValues <= count) {
#pragma unroll
    for (int p = 0; p < kPacks; ++p) store_pack(out + first + p * kStride, packs[p]);
    return;
  }
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
#pragma unroll
    for (int k = 0; k < kPackValues; ++k) {
      const int i = first + p * kStride + k;
      if (i < count) out[i] = packs[p][k];
    }
  }
}

// A thread makes kPacks packs. rows * cols is from 1 to 2^30.
template <int kThreads, int kPacks, typename Table>
void tabulate(Table table, real* out, int64_t rows, int64_t cols, cudaStream_t stream) {
  const auto kernel = cols % kPackValues == 0 ? write_table<kThreads, kPacks, true, Table>
                                              : write_table<kThreads, kPacks, false, Table>;
  const int blocks = divide_up(rows * cols, kThreads * kPacks * kPackValues);
  kernel<<<blocks, kThreads, 0, stream>>>(table, out, rows * cols, Divisor(cols));
}
