// Runs an operation on each row of x[rows][cols], held in the registers of a team of 1 to 1,024
// threads, so that x is read once.
//
// An operation is called with a Row by every thread of the block. It either writes the row of
// y[rows][cols] through the Row, or returns a float, which becomes y[row].
#pragma once

#include <cuda_pipeline.h>

#include <algorithm>

#include "launch.cuh"
#include "pieces.cuh"
#include "reductions.cuh"

constexpr int kPacksPerThread = 4;  // tune: 4, 8
constexpr int kBlockOfTeams = 128;  // tune: 64, 128, 256
// Up to this many packs in all, latency counts and each gets a thread.
constexpr int kFewPacks = 65536;  // tune: 0, 65536, 262144

constexpr int kMostColumns = 16384;
constexpr int kUnalignedPerThread = 16;
constexpr int kMostStagedColumns = 24;

// One thread's view of a row. The team's threads take its pieces in turn, kPieces each.
template <int kTeamSize, int kPieces, int kWidth>
struct Row {
  static constexpr int kTeam = kTeamSize;
  static constexpr int kPieceWidth = kWidth;
  static constexpr int kCount = kPieces * kWidth;

  struct Share {
    Piece<kWidth> pieces[kPieces];

    __device__ float operator[](int i) const { return pieces[i / kWidth][i % kWidth]; }
  };

  const real* x;
  real* y;
  int64_t index;
  int cols;  // 0 for a team beyond the last row, whose index is the last row's

  // Of this thread's value i.
  __device__ static int column(int i) {
    return (i / kWidth * kTeam + threadIdx.x % kTeam) * kWidth + i % kWidth;
  }

  __device__ bool holds(int i) const { return column(i - i % kWidth) < cols; }

  // The pieces that begin before `length` are read, and the others are zero.
  __device__ static Share fetch(const real* from, int length) {
    Share share{};
#pragma unroll
    for (int i = 0; i < kCount; i += kWidth) {
      if (column(i) < length) share.pieces[i / kWidth] = Piece<kWidth>::at(from + column(i));
    }
    return share;
  }

  __device__ Share read() const { return fetch(x, cols); }

  __device__ void write(const float (&values)[kCount]) const {
#pragma unroll
    for (int i = 0; i < kCount; i += kWidth) {
      if (holds(i)) Piece<kWidth>::store(y + column(i), values + i);
    }
  }

  template <typename Combine>
  __device__ static float reduce(float value, Combine combine) {
    if constexpr (kTeam <= 32) {
      return reduce_lanes<kTeam>(value, combine);
    } else {
      return reduce_block<kTeam>(value, combine);
    }
  }

  // Of term(i) over the whole team's values, with the ones beyond the row's end.
  template <typename Term>
  __device__ static float sum(Term term) {
    float total = term(0);
#pragma unroll
    for (int i = 1; i < kCount; ++i) total += term(i);
    return reduce(total, Add{});
  }
};

template <typename Operation>
constexpr bool kReduces = !std::is_void_v<decltype(std::declval<Operation>()(Row<1, 1, 1>{}))>;

template <int kTeam>
constexpr int kBlockFor = kTeam <= 32 ? kBlockOfTeams : kTeam;

template <int kTeam, int kPieces, int kWidth, typename Operation>
__global__ void __launch_bounds__(kBlockFor<kTeam>)
    direct_rows(const real* __restrict__ x, real* __restrict__ y, int64_t rows, int cols,
                Operation operation) {
  using TeamRow = Row<kTeam, kPieces, kWidth>;
  const int64_t wanted = int64_t{blockIdx.x} * (kBlockFor<kTeam> / kTeam) + threadIdx.x / kTeam;
  const bool exists = kTeam > 32 || wanted < rows;
  const int64_t index = exists ? wanted : rows - 1;
  if constexpr (kReduces<Operation>) {
    const float result = operation(TeamRow{x + index * cols, nullptr, index, exists ? cols : 0});
    if (exists && threadIdx.x % kTeam == 0) y[index] = result;
  } else {
    operation(TeamRow{x + index * cols, y + index * cols, index, exists ? cols : 0});
  }
}

// Short unaligned rows pass through shared memory, so that global memory still moves 16 bytes a
// thread. Each thread then takes a row, whose length keeps bank conflicts to two ways.
template <int kColumns, typename Operation>
__global__ void __launch_bounds__(kBlockOfTeams)
    staged_rows(const real* __restrict__ x, real* __restrict__ y, int64_t rows, int cols,
                Operation operation) {
  __shared__ uint4 packs[kBlockOfTeams * kColumns / kWidestPiece];
  real* const tile = reinterpret_cast<real*>(packs);
  const int thread = threadIdx.x;
  const int64_t first = int64_t{blockIdx.x} * kBlockOfTeams;
  const int rows_here = min(rows - first, int64_t{kBlockOfTeams});
  const int count = rows_here * cols;
  const int pack_count = count / kWidestPiece;
  const int leftover = pack_count * kWidestPiece + thread;
  constexpr int kSteps = divide_up(kColumns, kWidestPiece);

  x += first * cols;
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
    const int p = step * kBlockOfTeams + thread;
    if (p < pack_count) __pipeline_memcpy_async(packs + p, x + p * kWidestPiece, sizeof(uint4));
  }
  __pipeline_commit();
  if (leftover < count) tile[leftover] = x[leftover];
  __pipeline_wait_prior(0);
  __syncthreads();

  const bool exists = thread < rows_here;
  real* const own = tile + thread * cols;
  const Row<1, kColumns, 1> row{own, own, exists ? first + thread : rows - 1, exists ? cols : 0};
  if constexpr (kReduces<Operation>) {
    const float result = operation(row);
    if (exists) y[row.index] = result;
  } else {
    operation(row);
    __syncthreads();
    y += first * cols;
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      const int p = step * kBlockOfTeams + thread;
      if (p < pack_count) reinterpret_cast<uint4*>(y)[p] = packs[p];
    }
    if (leftover < count) y[leftover] = tile[leftover];
  }
}

// Calls `launch` with the first of kSize, 2 kSize, ..., kMost that reaches `needed`, as a constant.
template <int kSize, int kMost, typename Launch>
void with_size_for(int64_t needed, Launch launch) {
  if constexpr (kSize < kMost) {
    if (needed > kSize) return with_size_for<2 * kSize, kMost>(needed, launch);
  }
  launch(std::integral_constant<int, kSize>{});
}

template <int kLeastTeam, int kPieces, int kWidth, typename Operation>
void launch_direct(const real* x, real* y, int64_t rows, int cols, Operation operation,
                   cudaStream_t stream) {
  constexpr int kMostTeam = std::min(1024, kMostColumns / (kPieces * kWidth));
  with_size_for<kLeastTeam, kMostTeam>(divide_up(cols, kPieces * kWidth), [&](auto team) {
    constexpr int kTeam = decltype(team)::value;
    direct_rows<kTeam, kPieces, kWidth>
        <<<divide_up(rows, kBlockFor<kTeam> / kTeam), kBlockFor<kTeam>, 0, stream>>>(
            x, y, rows, cols, operation);
  });
}

// For up to kMostColumns.
template <typename Operation>
void for_each_row(const real* x, real* y, int64_t rows, int cols, Operation operation,
                  cudaStream_t stream) {
  constexpr int kPacksPerLine = 8;
  const int packs = cols / kWidestPiece;
  if (cols % kWidestPiece == 0) {
    if (packs <= 2 * kPacksPerLine || (packs <= 1024 && rows * packs <= kFewPacks)) {
      launch_direct<2, 1, kWidestPiece>(x, y, rows, cols, operation, stream);
    } else {
      launch_direct<kPacksPerLine, kPacksPerThread, kWidestPiece>(x, y, rows, cols, operation,
                                                                  stream);
    }
  } else if (cols <= kMostStagedColumns) {
    with_size_for<kMostStagedColumns / 4, kMostStagedColumns>(cols, [&](auto columns) {
      staged_rows<decltype(columns)::value>
          <<<divide_up(rows, kBlockOfTeams), kBlockOfTeams, 0, stream>>>(x, y, rows, cols,
                                                                         operation);
    });
  } else {
    launch_direct<4, kUnalignedPerThread, 1>(x, y, rows, cols, operation, stream);
  }
}
