#pragma once

// The product by plain multiply-adds, on any card. A block has one tile of c, and each thread keeps
// its results in registers. While one slice of k is multiplied, the next is fetched.

#include "problem.cuh"

constexpr int kThreadRows = 8;     // tune: 8, 16
constexpr int kThreadColumns = 8;  // tune: 8, 16
// tune-require: kThreadRows * kThreadColumns <= 128
// These two only steer the compiler's choice of registers, which moves the time by a tenth.
constexpr bool kZigzag = true;      // tune: false, true
constexpr bool kByColumns = false;  // tune: false, true
constexpr int kSliceTerms = 8;
// A sum's error grows with its length, so it is added to c and begun anew after this many slices.
constexpr int kLegSlices = 128;
constexpr int kFmaThreads = kTile * kTile / (kThreadRows * kThreadColumns);

struct alignas(16) Slice {
  float a[kSliceTerms][kTile + 4];  // transposed, and padded against bank conflicts
  float b[kSliceTerms][kTile];
};

// Four neighbouring values, with zeros outside the places from `first` to before `end`.
template <bool kAligned>
__device__ __forceinline__ float4 load_run(const float* from, int first, int end) {
  if constexpr (kAligned) {
    return first > 0 ? float4{} : __ldg(reinterpret_cast<const float4*>(from));
  } else {
    const auto load = [&](int i) { return first <= i && i < end ? __ldg(from + i) : 0.0f; };
    return {load(0), load(1), load(2), load(3)};
  }
}

// One thread's share of fetching slices, through its registers. Rows and columns beyond the edge
// repeat the last ones, and their results are dropped. The first slice is the short one, so no
// later one needs a test.
template <bool kAligned>
class SliceFetcher {
 public:
  __device__ explicit SliceFetcher(const Problem& problem) : n_(problem.n) {
    const int first = problem.k - divide_up(problem.k, kSliceTerms) * kSliceTerms;
    missing_ = -first;
#pragma unroll
    for (int i = 0; i < kRuns; ++i) {
      const int row = min(blockIdx.y * kTile + a_row(i), problem.m - 1);
      a_[i] = problem.a + (row * problem.k + first + a_term());
    }
    const int column = min(blockIdx.x * kTile + b_column(), problem.n - (kAligned ? 4 : 1));
    b_ = problem.b + ((first + b_term()) * problem.n + column);
    columns_left_ = problem.n - column;
  }

  template <bool kFirst>
  __device__ void start() {
#pragma unroll
    for (int i = 0; i < kRuns; ++i) {
      held_a_[i] = load_run<kAligned>(a_[i], kFirst ? missing_ - a_term() : 0, 4);
      a_[i] += kSliceTerms;
    }
#pragma unroll
    for (int i = 0; i < kRuns; ++i) {
      const bool missing = kFirst && b_term() + i * kTermsAtOnce < missing_;
      held_b_[i] = load_run<kAligned>(b_ + i * kTermsAtOnce * n_, missing ? 4 : 0, columns_left_);
    }
    b_ += kSliceTerms * n_;
  }

  __device__ void finish(Slice& slice) {
#pragma unroll
    for (int i = 0; i < kRuns; ++i) {
      slice.a[a_term()][a_row(i)] = held_a_[i].x;
      slice.a[a_term() + 1][a_row(i)] = held_a_[i].y;
      slice.a[a_term() + 2][a_row(i)] = held_a_[i].z;
      slice.a[a_term() + 3][a_row(i)] = held_a_[i].w;
    }
#pragma unroll
    for (int i = 0; i < kRuns; ++i) {
      *reinterpret_cast<float4*>(&slice.b[b_term() + i * kTermsAtOnce][b_column()]) = held_b_[i];
    }
    __syncthreads();
  }

 private:
  static constexpr int kRuns = kTile * kSliceTerms / 4 / kFmaThreads;  // of a, and of b
  static constexpr int kTermsAtOnce = kFmaThreads * 4 / kTile;

  __device__ static int a_row(int i) { return threadIdx.x / 2 + i * (kFmaThreads / 2); }
  __device__ static int a_term() { return threadIdx.x % 2 * 4; }
  __device__ static int b_term() { return threadIdx.x * 4 / kTile; }
  __device__ static int b_column() { return threadIdx.x * 4 % kTile; }

  const float* a_[kRuns];
  const float* b_;
  int n_;
  int missing_;
  int columns_left_;
  float4 held_a_[kRuns];
  float4 held_b_[kRuns];
};

// A warp's lanes form 4 rows by 8 columns. Each has runs of four results, this far apart.
constexpr int kRowRunStride = 4 * 4;
constexpr int kColumnRunStride = 8 * 4;

template <int kStride, int kCount>
__device__ __forceinline__ void read_runs(float (&values)[kCount], const float* from) {
#pragma unroll
  for (int i = 0; i < kCount; i += 4) {
    const float4 run = *reinterpret_cast<const float4*>(from + i / 4 * kStride);
    values[i] = run.x, values[i + 1] = run.y, values[i + 2] = run.z, values[i + 3] = run.w;
  }
}

using Sums = float[kThreadRows][kThreadColumns];

// In a zigzag, each multiply-add can reuse an operand of the one before.
__device__ __forceinline__ void add_outer_product(Sums& sums, const float (&a)[kThreadRows],
                                                  const float (&b)[kThreadColumns]) {
  constexpr int kLength = kByColumns ? kThreadRows : kThreadColumns;
#pragma unroll
  for (int step = 0; step < kThreadRows * kThreadColumns; ++step) {
    const int line = step / kLength;
    const int along = kZigzag && line % 2 == 1 ? kLength - 1 - step % kLength : step % kLength;
    const int i = kByColumns ? along : line;
    const int j = kByColumns ? line : along;
    sums[i][j] = fmaf(a[i], b[j], sums[i][j]);
  }
}

template <bool kAligned>
__device__ __forceinline__ void store_sums(const Problem& problem, const Sums& sums, int first_row,
                                           int first_column, bool add_to_c) {
  // Or the compiler works out every address before the first leg, and runs out of registers.
  asm volatile("" : "+r"(first_row), "+r"(first_column));
#pragma unroll
  for (int i = 0; i < kThreadRows; ++i) {
    const int row = first_row + i / 4 * kRowRunStride + i % 4;
#pragma unroll
    for (int j = 0; j < kThreadColumns; j += 4) {
      const int column = first_column + j / 4 * kColumnRunStride;
      if (row >= problem.m || column >= problem.n) continue;
      float* to = problem.c + row * problem.n + column;
      const float* run = &sums[i][j];
      if constexpr (kAligned) {
        float4& place = *reinterpret_cast<float4*>(to);
        const float4 old = add_to_c ? place : float4{};
        place = {old.x + run[0], old.y + run[1], old.z + run[2], old.w + run[3]};
      } else {
#pragma unroll
        for (int x = 0; x < 4; ++x) {
          if (column + x < problem.n) to[x] = (add_to_c ? to[x] : 0) + run[x];
        }
      }
    }
  }
}

template <bool kAligned>
__device__ __forceinline__ void multiply_tile(const Problem& problem) {
  __shared__ Slice slices[2];
  constexpr int kWarpsAcross = kTile / (8 * kThreadColumns);
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  // Lanes form squares of four, whose reads of shared memory merge.
  const int row = warp / kWarpsAcross * 4 * kThreadRows + 4 * (lane / 16 * 2 + lane / 2 % 2);
  const int column = warp % kWarpsAcross * 8 * kThreadColumns + 4 * (lane / 4 % 4 * 2 + lane % 2);

  float a[2][kThreadRows], b[2][kThreadColumns];
  const auto read_term = [&](const Slice& slice, int term) {
    read_runs<kRowRunStride>(a[term % 2], &slice.a[term][row]);
    read_runs<kColumnRunStride>(b[term % 2], &slice.b[term][column]);
  };

  SliceFetcher<kAligned> fetcher(problem);
  fetcher.template start<true>();
  fetcher.finish(slices[0]);
  read_term(slices[0], 0);
  int current = 0;
  const int all_slices = divide_up(problem.k, kSliceTerms);
  for (int left = all_slices; left > 0;) {
    const bool add_to_c = left < all_slices;
    Sums sums = {};
#pragma unroll 1
    for (const int end = max(left - kLegSlices, 0); left > end; --left, current ^= 1) {
#pragma unroll
      for (int term = 0; term < kSliceTerms; ++term) {
        if (term + 1 < kSliceTerms) {
          read_term(slices[current], term + 1);
        } else {
          fetcher.finish(slices[current ^ 1]);
          read_term(slices[current ^ 1], 0);
        }
        if (term == 0 && left > 1) fetcher.template start<false>();
        add_outer_product(sums, a[term % 2], b[term % 2]);
      }
    }
    store_sums<kAligned>(problem, sums, blockIdx.y * kTile + row, blockIdx.x * kTile + column,
                         add_to_c);
  }
}

template <bool kAligned>
__global__ void __launch_bounds__(kFmaThreads, 2) fma_product(Problem problem) {
  multiply_tile<kAligned>(problem);
}

inline void launch_fma_product(const Problem& problem, cudaStream_t stream) {
  const auto kernel = is_aligned(problem) ? fma_product<true> : fma_product<false>;
  kernel<<<tile_grid(problem), kFmaThreads, 0, stream>>>(problem);
}
