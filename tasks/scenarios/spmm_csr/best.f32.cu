// Model-written, and found by `hone optimize`.
//
// Every entry gathers a row of b, so shared memory bounds the work. A block loads a slab of b, 128
// bytes wide, once: its first kNearCols rows are "near", in shared memory, and the "far" rest comes
// from the L2 cache. Warps then draw tasks without any barrier.
#include <cuda_pipeline.h>

#include <algorithm>

#include "row_tasks.cuh"

constexpr int kWarps = 32;             // tune: 24, 28, 32
constexpr bool kStreamsOutput = true;  // tune: false, true

constexpr int kThreads = kWarps * 32;
constexpr int kSlabCols = 32;
constexpr int kSlabPacks = kSlabCols / 4;

// Four values from column `col` of a dense row. kWhole says that n is a whole number of slabs.
template <bool kWhole>
__device__ __forceinline__ float4 load_columns(const real* dense, int row, int col, int n) {
  const real* from = dense + (row * n + col);
  if constexpr (kWhole) {
    return __ldg(reinterpret_cast<const float4*>(from));
  } else {
    return {col < n ? from[0] : 0.0f, col + 1 < n ? from[1] : 0.0f, col + 2 < n ? from[2] : 0.0f,
            col + 3 < n ? from[3] : 0.0f};
  }
}

template <bool kWhole>
__device__ __forceinline__ void store_columns(real* dense, int row, int col, int n, float4 sums) {
  real* to = dense + (row * n + col);
  if constexpr (!kWhole) {
    if (col < n) to[0] = sums.x;
    if (col + 1 < n) to[1] = sums.y;
    if (col + 2 < n) to[2] = sums.z;
    if (col + 3 < n) to[3] = sums.w;
  } else if constexpr (kStreamsOutput) {
    __stcs(reinterpret_cast<float4*>(to), sums);  // so that c does not push b out of the cache
  } else {
    *reinterpret_cast<float4*>(to) = sums;
  }
}

__device__ __forceinline__ void add_scaled(float4& sums, float factor, float4 terms) {
  sums = {fmaf(factor, terms.x, sums.x), fmaf(factor, terms.y, sums.y),
          fmaf(factor, terms.z, sums.z), fmaf(factor, terms.w, sums.w)};
}

// `own` plus the `offered` of the lane whose number differs by `mask`.
__device__ __forceinline__ float4 add_across(float4 own, float4 offered, int mask) {
  return {
      own.x + __shfl_xor_sync(~0u, offered.x, mask), own.y + __shfl_xor_sync(~0u, offered.y, mask),
      own.z + __shfl_xor_sync(~0u, offered.z, mask), own.w + __shfl_xor_sync(~0u, offered.w, mask)};
}

// Starts to copy the near rows of b to the slab's rows from 1. Row 0 is zero, for the padding.
template <bool kWhole>
__device__ __forceinline__ void fill_slab(float4* slab, const real* b, int count, int n) {
  const int pack = threadIdx.x % kSlabPacks;
  const int col = blockIdx.x * kSlabCols + 4 * pack;
  if (threadIdx.x < kSlabPacks) slab[pack] = make_float4(0, 0, 0, 0);
  for (int k = threadIdx.x / kSlabPacks; k < count; k += kThreads / kSlabPacks) {
    float4* to = slab + (k + 1) * kSlabPacks + pack;
    if constexpr (kWhole) {
      __pipeline_memcpy_async(to, b + (k * n + col), sizeof *to);
    } else {
      *to = load_columns<false>(b, k, col, n);
    }
  }
  __pipeline_commit();
}

// blockIdx.x picks the slab, and the blocks of one slab take the tasks in turn.
template <bool kWhole>
__global__ void __launch_bounds__(kThreads, 1)
    multiply_slabs(Packing packing, const real* __restrict__ b, real* __restrict__ c, int near_cols,
                   int n) {
  extern __shared__ __align__(128) float4 slab[];
  __shared__ int tickets;
  fill_slab<kWhole>(slab, b, near_cols, n);
  if (threadIdx.x == 0) tickets = kWarps;

  const int lane = threadIdx.x % 32;
  const int member = lane / kMemberLanes;
  // Odd members take the halves of a slab's row in the other order, so no banks conflict.
  const int first_pack = lane % kSlabPacks;
  const int second_pack = first_pack ^ kMemberLanes;
  const int first_col = blockIdx.x * kSlabCols + 4 * first_pack;
  const int second_col = blockIdx.x * kSlabCols + 4 * second_pack;

  // Long rows go first, so that the warps end together. Looking past the end repeats a task.
  const int long_tasks = *packing.long_tasks;
  const int all_tasks = long_tasks + packing.short_tasks;
  const auto task_at = [&](int index) {
    const int slot = index < long_tasks ? packing.short_tasks + index
                                        : min(index - long_tasks, packing.short_tasks - 1);
    return packing.load_task(slot, member);
  };
  int index = threadIdx.x / 32 * gridDim.y + blockIdx.y;
  Task task = task_at(index);
  MemberQuad coming = packing.load_quad(task.first_quad, member);
  __pipeline_wait_prior(0);
  __syncthreads();

  while (index < all_tasks) {
    int ticket = 0;
    if (lane == 0) ticket = atomicAdd(&tickets, 1);
    const int next_index = __shfl_sync(~0u, ticket, 0) * gridDim.y + blockIdx.y;
    const Task next_task = task_at(next_index);

    float4 first_sums = {0, 0, 0, 0};
    float4 second_sums = {0, 0, 0, 0};
    const auto add_near = [&](const MemberQuad& quad, int step) {
      const float4* gathered = slab + quad.place(step) * kSlabPacks;
      add_scaled(first_sums, quad.value(step), gathered[first_pack]);
      add_scaled(second_sums, quad.value(step), gathered[second_pack]);
    };
    const auto add_far_pair = [&](const MemberQuad& quad, int first_step) {
      float4 gathered[2][2] = {};
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const int place = quad.place(first_step + i);
        if (place != 0) {
          gathered[i][0] = load_columns<kWhole>(b, place, first_col, n);
          gathered[i][1] = load_columns<kWhole>(b, place, second_col, n);
        }
      }
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        add_scaled(first_sums, quad.value(first_step + i), gathered[i][0]);
        add_scaled(second_sums, quad.value(first_step + i), gathered[i][1]);
      }
    };

    int at = task.first_quad;
    int left = task.near_steps;
#pragma unroll 1
    for (; left >= kQuadSteps; left -= kQuadSteps) {
      const MemberQuad quad = coming;
      coming = packing.load_quad(++at, member);
#pragma unroll
      for (int step = 0; step < kQuadSteps; ++step) add_near(quad, step);
    }
    if (left > 0) {
      const MemberQuad quad = coming;
      coming = packing.load_quad(++at, member);
      add_near(quad, 0);
      if (left > 1) add_near(quad, 1);
      if (left > 2) add_near(quad, 2);
    }

#pragma unroll 1
    for (left = max(task.far_steps, 1); left > 0; left -= kQuadSteps) {
      const MemberQuad quad = coming;
      at = left > kQuadSteps ? at + 1 : next_task.first_quad;
      coming = packing.load_quad(at, member);
      add_far_pair(quad, 0);
      if (left > 2) add_far_pair(quad, 2);
    }

    if (index < long_tasks) {
      // A neighbouring member holds the same columns in its other sums.
      const float4 joined = add_across(first_sums, second_sums, kMemberLanes);
      const float4 half = add_across(joined, joined, 2 * kMemberLanes);
      first_sums = add_across(half, half, 4 * kMemberLanes);
      second_sums = add_across(make_float4(0, 0, 0, 0), first_sums, kMemberLanes);
    }
    if (task.row >= 0) {
      store_columns<kWhole>(c, task.row, first_col, n, first_sums);
      store_columns<kWhole>(c, task.row, second_col, n, second_sums);
    }
    index = next_index;
    task = next_task;
  }
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t nnz, int64_t /*n*/) {
  return Packing(rows, nnz).bytes();
}

extern "C" void run(const real* values, const int32_t* col_of, const int32_t* row_starts,
                    const real* b, real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                    void* workspace, cudaStream_t stream) {
  Packing packing(rows, nnz);
  packing.lay_out(workspace);
  const Matrix matrix = {values, col_of, row_starts, int(rows)};
  cudaMemsetAsync(packing.long_tasks, 0, sizeof(int), stream);
  pack_tiles<<<packing.tiles, kPackThreads, 0, stream>>>(packing, matrix);

  const int slabs = divide_up(n, kSlabCols);
  const dim3 grid(slabs, std::max(multiprocessors() / slabs, 1));
  const int near_cols = std::min(int(cols), kNearCols);
  const int bytes = (near_cols + 1) * kSlabPacks * sizeof(float4);
  const auto kernel = n % kSlabCols == 0 ? multiply_slabs<true> : multiply_slabs<false>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  kernel<<<grid, kThreads, bytes, stream>>>(packing, b, c, near_cols, int(n));
}
