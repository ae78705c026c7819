// Sorts a sparse matrix's rows into a warp's tasks, and repacks their entries. A task has eight
// members of four lanes: eight rows of like length, or eight shares of one long row. A quad holds
// four steps of each member.
#pragma once

#include "../../shared/launch.cuh"
#include "../../shared/sorted_search.h"
#include "../../shared/sparse_loads.cuh"

constexpr int kNearCols = 1808;       // tune: 1552, 1808
constexpr int kLongestShortRow = 96;  // tune: 48, 64, 96, 160

constexpr int kMembers = 8;
constexpr int kMemberLanes = 32 / kMembers;
constexpr int kQuadSteps = 4;
constexpr int kQuadEntries = kMembers * kQuadSteps;

// Rows are sorted within tiles. A block packs a tile, with a warp for each task of short rows.
constexpr int kTileRows = 256;
constexpr int kTileTasks = kTileRows / kMembers;
constexpr int kPackThreads = kTileTasks * 32;
// A task takes at most a quad for every four entries, and two more.
constexpr int kSpareTileQuads = 2 * (kTileTasks + kTileRows);

// One member's view of a task. The near quads come first, and then at least one far quad.
struct alignas(16) Task {
  int first_quad;
  int near_steps;
  int far_steps;
  int row;  // negative if this member stores nothing
};

// One member's part of a quad.
struct MemberQuad {
  float4 values;
  uint2 places;

  __device__ float value(int step) const {
    return step == 0 ? values.x : step == 1 ? values.y : step == 2 ? values.z : values.w;
  }

  // A near column plus one, or a far column as it is. 0 is padding.
  __device__ int place(int step) const {
    const uint32_t word = step < 2 ? places.x : places.y;
    return step % 2 == 0 ? word & 0xffff : word >> 16;
  }
};

struct Packing {
  int tiles;
  int short_tasks;
  int64_t task_capacity;
  int64_t quad_capacity;

  Task* tasks = nullptr;  // those of short rows, then those of long rows
  float* values = nullptr;
  uint16_t* places = nullptr;
  int* long_tasks = nullptr;  // their count

  Packing(int64_t rows, int64_t nnz) {
    tiles = divide_up(rows, kTileRows);
    short_tasks = tiles * kTileTasks;
    task_capacity = short_tasks + rows;
    quad_capacity = nnz / kQuadSteps + tiles * kSpareTileQuads;
  }

  size_t bytes() const {
    return task_capacity * kMembers * sizeof(Task) +
           quad_capacity * kQuadEntries * (sizeof(float) + sizeof(uint16_t)) + sizeof(int);
  }

  void lay_out(void* workspace) {
    tasks = static_cast<Task*>(workspace);
    values = reinterpret_cast<float*>(tasks + task_capacity * kMembers);
    places = reinterpret_cast<uint16_t*>(values + quad_capacity * kQuadEntries);
    long_tasks = reinterpret_cast<int*>(places + quad_capacity * kQuadEntries);
  }

  __device__ Task load_task(int slot, int member) const {
    const int4 words = __ldg(reinterpret_cast<const int4*>(tasks) + (slot * kMembers + member));
    return {words.x, words.y, words.z, words.w};
  }

  __device__ MemberQuad load_quad(int quad, int member) const {
    const int at = quad * kMembers + member;
    return {__ldg(reinterpret_cast<const float4*>(values) + at),
            __ldg(reinterpret_cast<const uint2*>(places) + at)};
  }
};

struct Matrix {
  const real* values;
  const int32_t* col_of;
  const int32_t* row_starts;
  int rows;
};

// A row's near entries lie before `split`, and its far ones from there on.
struct RowSpan {
  int begin, split, end;
};

// A warp writes `quads` quads. This lane's member has every kStride-th entry from begin up to end.
template <int kStride>
__device__ __forceinline__ void write_quads(const Packing& packing, const Matrix& matrix,
                                            int first_quad, int quads, int begin, int end) {
  constexpr int kBatch = 8;  // loads in flight
  const int lane = threadIdx.x % 32;
  for (int done = 0; done < quads; done += kBatch) {
    float values[kBatch];
    int cols[kBatch];
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int entry = begin + ((done + i) * kQuadSteps + lane % kQuadSteps) * kStride;
      values[i] = entry < end ? __ldg(matrix.values + entry) : 0.0f;
      cols[i] = entry < end ? __ldg(matrix.col_of + entry) : -1;
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      if (done + i < quads) {
        const int at = (first_quad + done + i) * kQuadEntries + lane;
        packing.values[at] = values[i];
        packing.places[at] = cols[i] < kNearCols ? cols[i] + 1 : cols[i];
      }
    }
  }
}

// A warp packs one task, in which kShares members share each row.
template <int kShares>
__device__ __forceinline__ Task pack_task(const Packing& packing, const Matrix& matrix,
                                          RowSpan span, int row, int* free_quad) {
  const int lane = threadIdx.x % 32;
  const int share = lane / kMemberLanes % kShares;
  const int near_steps = __reduce_max_sync(~0u, (span.split - span.begin + kShares - 1) / kShares);
  const int far_steps = __reduce_max_sync(~0u, (span.end - span.split + kShares - 1) / kShares);
  const int near_quads = (near_steps + kQuadSteps - 1) / kQuadSteps;
  const int far_quads = max((far_steps + kQuadSteps - 1) / kQuadSteps, 1);
  int first = 0;
  if (lane == 0) first = atomicAdd(free_quad, near_quads + far_quads);
  first = __shfl_sync(~0u, first, 0);
  write_quads<kShares>(packing, matrix, first, near_quads, span.begin + share, span.split);
  write_quads<kShares>(packing, matrix, first + near_quads, far_quads, span.split + share,
                       span.end);
  return {first, near_steps, far_steps, share == 0 ? row : -1};
}

__global__ void __launch_bounds__(kPackThreads) pack_tiles(Packing packing, Matrix matrix) {
  __shared__ RowSpan spans[kTileRows];
  __shared__ int keys[kTileRows];
  __shared__ int sorted_rows[kTileRows];
  __shared__ int free_quad;
  const int thread = threadIdx.x;
  const int tile = blockIdx.x;
  const int first_row = tile * kTileRows;

  bool is_long = false;
  if (thread < kTileRows) {
    const int begin = matrix.row_starts[min(first_row + thread, matrix.rows)];
    const int end = matrix.row_starts[min(first_row + thread + 1, matrix.rows)];
    const int split = first_at_least(matrix.col_of, begin, end, kNearCols);
    spans[thread] = {begin, split, end};
    is_long = end - begin > kLongestShortRow;
    static_assert(kLongestShortRow < 256, "a short row's counts take a byte each");
    const int weight = is_long ? 256 * 256 : (split - begin) * 256 + (end - split);
    keys[thread] = weight * kTileRows + thread;
    if (thread == 0) free_quad = begin / kQuadSteps + tile * kSpareTileQuads;
  } else {
    // The idle threads fetch the tile's entries, a line each.
    const int end = matrix.row_starts[min(first_row + kTileRows, matrix.rows)];
    const int entry = matrix.row_starts[first_row] + (thread - kTileRows) * 32;
    if (entry < end) {
      prefetch_into_l2(matrix.col_of + entry);
      prefetch_into_l2(matrix.values + entry);
    }
  }
  const int long_rows = __syncthreads_count(is_long);

  // Four threads count the keys above a row's own, which puts the long rows first.
  const int own_key = keys[thread / 4];
  int rank = 0;
#pragma unroll 16
  for (int i = 0; i < kTileRows / 4; ++i) rank += keys[4 * i + thread % 4] > own_key;
  rank += __shfl_xor_sync(~0u, rank, 1);
  rank += __shfl_xor_sync(~0u, rank, 2);
  if (thread % 4 == 0) sorted_rows[rank] = thread / 4;
  __syncthreads();

  const int warp = thread / 32;
  const int lane = thread % 32;
  const int member = lane / kMemberLanes;
  const int position = warp * kMembers + member;
  const int short_row = first_row + sorted_rows[position];
  const bool has_row = position >= long_rows && short_row < matrix.rows;
  RowSpan span = {0, 0, 0};
  if (has_row) span = spans[short_row - first_row];
  const Task short_task = pack_task<1>(packing, matrix, span, has_row ? short_row : -1, &free_quad);
  // Rotated, so that blocks that take every few tasks get equal work.
  const int short_slot = tile * kTileTasks + (warp + tile) % kTileTasks;
  if (lane % kMemberLanes == 0) packing.tasks[short_slot * kMembers + member] = short_task;

  // The last warps had the shortest rows, so they take the long ones.
  for (int i = kTileTasks - 1 - warp; i < long_rows; i += kTileTasks) {
    int ticket = 0;
    if (lane == 0) ticket = atomicAdd(packing.long_tasks, 1);
    const int row = sorted_rows[i];
    const Task task = pack_task<kMembers>(packing, matrix, spans[row], first_row + row, &free_quad);
    const int slot = packing.short_tasks + __shfl_sync(~0u, ticket, 0);
    if (lane % kMemberLanes == 0) packing.tasks[slot * kMembers + member] = task;
  }
}
