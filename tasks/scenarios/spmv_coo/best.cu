// Model-written. Warps take equal shares of the entries and sum them by a segmented scan, with x in
// shared memory. A warp finishes every row that begins in its share, and zeroes the empty rows that
// follow, so one launch does it without atomics.
#include "../../shared/launch.cuh"
#include "../../shared/sparse_loads.cuh"
#include "../../shared/staged_vector.cuh"

constexpr int kWarps = 32;   // tune: 16, 24, 32
constexpr int kPerLane = 8;  // tune: 4, 8, 12
constexpr int kPerWarp = 32 * kPerLane;

struct Coordinates {
  const real* values;
  const int32_t* row_of;
  const int32_t* col_of;
  int rows;
  int nnz;
};

// A lane's neighbouring entries. Those past the end lie in a row below the matrix.
struct LaneEntries {
  int rows[kPerLane];
  int cols[kPerLane];
  float values[kPerLane];

  __device__ LaneEntries(const Coordinates& a, int warp_first) {
    const int first = warp_first + threadIdx.x % 32 * kPerLane;
    if (warp_first + kPerWarp <= a.nnz) {
      Quad<int32_t> row_quads[kPerLane / 4];
      Quad<int32_t> col_quads[kPerLane / 4];
      Quad<real> value_quads[kPerLane / 4];
#pragma unroll
      for (int q = 0; q < kPerLane / 4; ++q) {
        row_quads[q].load(a.row_of + first + 4 * q);
        col_quads[q].load(a.col_of + first + 4 * q);
        value_quads[q].load(a.values + first + 4 * q);
      }
#pragma unroll
      for (int i = 0; i < kPerLane; ++i) {
        rows[i] = row_quads[i / 4][i % 4];
        cols[i] = col_quads[i / 4][i % 4];
        values[i] = float(value_quads[i / 4][i % 4]);
      }
    } else {
#pragma unroll
      for (int i = 0; i < kPerLane; ++i) {
        const int e = min(first + i, a.nnz - 1);
        rows[i] = first + i < a.nnz ? a.row_of[e] : a.rows;
        cols[i] = a.col_of[e];
        values[i] = float(a.values[e]);
      }
    }
  }
};

// The row that is being summed, and its sum so far.
struct OpenRow {
  int row;
  float sum;
};

// Calls finish(open row, next row) wherever the row changes, and returns what the warp leaves open.
template <typename Finish>
__device__ __forceinline__ OpenRow sum_rows(const LaneEntries& products, OpenRow carried,
                                            Finish finish) {
  const int lane = threadIdx.x % 32;
  const int last_row = products.rows[kPerLane - 1];
  OpenRow open{__shfl_up_sync(~0u, last_row, 1), 0};
  if (lane == 0) open = carried;

  float tail = last_row == open.row ? open.sum : 0;
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) tail += products.rows[i] == last_row ? products.values[i] : 0;
  const unsigned changes = __ballot_sync(~0u, last_row != open.row) | 1;
  const int lanes_since_change = __clz(changes << (31 - lane));
#pragma unroll
  for (int step = 1; step < 32; step *= 2) {
    const float before = __shfl_up_sync(~0u, tail, step);
    if (step <= lanes_since_change) tail += before;
  }
  const float before = __shfl_up_sync(~0u, tail, 1);
  if (lane > 0) open.sum = before;

#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    if (products.rows[i] != open.row) {
      finish(open, products.rows[i]);
      open = {products.rows[i], 0};
    }
    open.sum += products.values[i];
  }
  return {__shfl_sync(~0u, last_row, 31), __shfl_sync(~0u, tail, 31)};
}

template <bool kStaged>
__global__ void __launch_bounds__(kWarps * 32, 1)
    multiply(Coordinates a, const real* x, real* y, int cols, int share) {
  const StagedVector<kStaged> staged(x, cols);
  int first = (blockIdx.x * kWarps + threadIdx.x / 32) * share;
  // This warp's rows are those above `before`, up to `last`. Row -1 is the first warp's.
  const int before = first == 0 ? -2 : a.row_of[min(first, a.nnz) - 1];
  const int last = a.row_of[min(first + share, a.nnz) - 1];
  LaneEntries entries(a, first);
  staged.wait();
  if (before == last) return;

  const auto finish = [&](OpenRow done, int next_row) {
    if (done.row <= before || done.row > last) return;
    if (done.row >= 0) y[done.row] = real(done.sum);
#pragma unroll 1
    for (int row = done.row + 1; row < next_row; ++row) y[row] = real(0.0f);
  };
  OpenRow open{max(before, -1), 0};
  while (true) {
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) entries.values[i] *= staged[entries.cols[i]];
    open = sum_rows(entries, open, finish);
    if (open.row > last) return;
    first += kPerWarp;
    entries = LaneEntries(a, first);
  }
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_of, const real* x,
                    real* y, int64_t rows, int64_t cols, int64_t nnz, void* /*workspace*/,
                    cudaStream_t stream) {
  // Shares start on whole cache lines.
  const int share = divide_up(nnz, multiprocessors() * kWarps * 32) * 32;
  const int x_bytes = cols * sizeof(real);
  const int bytes = x_bytes <= most_shared_bytes() ? x_bytes : 0;
  const auto kernel = bytes > 0 ? multiply<true> : multiply<false>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most_shared_bytes());
  kernel<<<divide_up(nnz, share * kWarps), kWarps * 32, bytes, stream>>>(
      {values, row_of, col_of, int(rows), int(nnz)}, x, y, cols, share);
}
