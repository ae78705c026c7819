// Model-written. A cluster of blocks holds a narrow strip of columns in shared memory, so that x is
// read once. Each block finds the statistics of its own slab of rows, and they merge them in one
// exchange. A slab that is unaligned, or too large without clusters, is read again on each pass.
#include <cooperative_groups.h>
#include <cuda_pipeline.h>

#include "../../shared/launch.cuh"
#include "../../shared/pieces.cuh"

constexpr int kThreads = 256;      // tune: 128, 256, 512
constexpr int kPacksAcross = 4;    // tune: 2, 4, 8
constexpr int kSlabBytes = 65536;  // tune: 32768, 65536

constexpr int kUnalignedAcross = 8;
constexpr int kMostBlocks = 8;  // of a cluster
constexpr int kWarps = kThreads / 32;

// The blocks that share a strip, which differ in blockIdx.x. Before Hopper there is one.
struct Cluster {
#if __CUDA_ARCH__ >= 900
  using Group = cooperative_groups::cluster_group;

  __device__ static void announce_start() {
    asm volatile("barrier.cluster.arrive.relaxed.aligned;");
  }
  __device__ static void await_start() { Group::barrier_wait(); }
  __device__ static void sync() { Group::sync(); }
  __device__ static float2* in_block(float2* own, int block) {
    return Group::map_shared_rank(own, block);
  }
#else
  __device__ static void announce_start() {}
  __device__ static void await_start() {}
  __device__ static void sync() { __syncthreads(); }
  __device__ static float2* in_block(float2* own, int) { return own; }
#endif
};

// Thread c gets the block's total for column c of the strip. A barrier must lie between two calls.
template <int kAcross, int kWidth>
__device__ __forceinline__ float add_down_slab(float (&sums)[kWidth]) {
  __shared__ float of_warp[kWarps][kAcross * kWidth];
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) {
#pragma unroll
    for (int step = kAcross; step < 32; step *= 2) sums[i] += __shfl_xor_sync(~0u, sums[i], step);
    if (lane < kAcross) of_warp[threadIdx.x / 32][lane * kWidth + i] = sums[i];
  }
  __syncthreads();
  float total = 0;
  if (threadIdx.x < kAcross * kWidth) {
#pragma unroll
    for (int warp = 0; warp < kWarps; ++warp) total += of_warp[warp][threadIdx.x];
  }
  return total;
}

struct Shape {
  int rows;
  int cols;
  int slab_rows;

  __device__ int rows_of(int block) const {
    return max(0, min(slab_rows, rows - block * slab_rows));
  }
};

// From each slab's mean and its sum of squares about that, the column's mean and variance.
__device__ __forceinline__ float2 merge(const float2* slabs, Shape shape) {
  const int blocks = gridDim.x;
  float shift = 0;
#pragma unroll 1
  for (int b = 1; b < blocks; ++b) shift += shape.rows_of(b) * (slabs[b].x - slabs[0].x);
  const float mean = slabs[0].x + shift / shape.rows;
  float squares = 0;
#pragma unroll 1
  for (int b = 0; b < blocks; ++b) {
    squares += slabs[b].y + shape.rows_of(b) * (slabs[b].x - mean) * (slabs[b].x - mean);
  }
  return {mean, squares / shape.rows};
}

// A strip is kAcross pieces wide. The domain ends at 2^28 elements, so indices have 32 bits.
template <int kAcross, int kWidth, bool kStaged>
__global__ void __launch_bounds__(kThreads)
    normalise_strip(const real* __restrict__ x, const float* __restrict__ weight,
                    const float* __restrict__ bias, real* __restrict__ y, Shape shape) {
  constexpr int kColumns = kAcross * kWidth;
  constexpr int kRowsAtOnce = kThreads / kAcross;
  extern __shared__ uint4 slab[];  // a thread reads only what it copied
  __shared__ float2 of_slab[kColumns][kMostBlocks + 1];
  __shared__ float centres[kColumns], scales[kColumns], biases[kColumns];
  Cluster::announce_start();

  const int thread = threadIdx.x;
  const int first = thread % kAcross * kWidth;
  const int column = blockIdx.y * kColumns + first;
  const int row = thread / kAcross;
  const int rows_here = shape.rows_of(blockIdx.x);
  const int steps = column < shape.cols ? (rows_here - row + kRowsAtOnce - 1) / kRowsAtOnce : 0;
  const int start = (blockIdx.x * shape.slab_rows + row) * shape.cols + column;
  const int stride = kRowsAtOnce * shape.cols;
  const auto piece_at = [&](int step) {
    return Piece<kWidth>::at(kStaged
                                 ? reinterpret_cast<const real*>(slab + step * kThreads + thread)
                                 : x + start + step * stride);
  };

  if constexpr (kStaged) {
#pragma unroll 4
    for (int step = 0; step < steps; ++step) {
      __pipeline_memcpy_async(slab + step * kThreads + thread, x + start + step * stride,
                              sizeof(uint4));
    }
    __pipeline_commit();
  }
  const bool owns_column = thread < kColumns;
  const int own_column = min(int(blockIdx.y * kColumns + thread), shape.cols - 1);
  const float own_weight = owns_column ? weight[own_column] : 0;
  if (owns_column) biases[thread] = bias[own_column];
  if constexpr (kStaged) __pipeline_wait_prior(0);

  float sums[kWidth] = {};
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    const auto piece = piece_at(step);
#pragma unroll
    for (int i = 0; i < kWidth; ++i) sums[i] += piece[i];
  }
  const float total = add_down_slab<kAcross>(sums);
  if (owns_column) centres[thread] = total / max(rows_here, 1);
  __syncthreads();

  float squares[kWidth] = {};
#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    const auto piece = piece_at(step);
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      const float distance = piece[i] - centres[first + i];
      squares[i] += distance * distance;
    }
  }
  const float total_squares = add_down_slab<kAcross>(squares);

  Cluster::await_start();
  if (owns_column) {
    const float2 statistics = {centres[thread], total_squares};
#pragma unroll 1
    for (int block = 0; block < gridDim.x; ++block) {
      *Cluster::in_block(&of_slab[thread][blockIdx.x], block) = statistics;
    }
  }
  Cluster::sync();
  if (owns_column) {
    const auto [mean, variance] = merge(of_slab[thread], shape);
    centres[thread] = mean;
    scales[thread] = rsqrtf(variance + 1e-5F) * own_weight;
  }
  __syncthreads();

#pragma unroll 4
  for (int step = 0; step < steps; ++step) {
    const auto piece = piece_at(step);
    float values[kWidth];
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      values[i] = (piece[i] - centres[first + i]) * scales[first + i] + biases[first + i];
    }
    Piece<kWidth>::store(y + start + step * stride, values);
  }
}

// False if a slab does not fit in shared memory.
template <int kAcross, int kWidth, bool kStaged>
bool launch(const real* x, const float* weight, const float* bias, real* y, int rows, int cols,
            cudaStream_t stream) {
  constexpr int kRowBytes = kAcross * kWidth * sizeof(real);
  const auto kernel = normalise_strip<kAcross, kWidth, kStaged>;
  cudaFuncAttributes built{};
  cudaFuncGetAttributes(&built, kernel);
  const bool has_clusters = built.ptxVersion >= 90;
  const int strips = divide_up(cols, kAcross * kWidth);
  int blocks = 1;
  for (; has_clusters && blocks < kMostBlocks; blocks *= 2) {
    const bool fits = rows * kRowBytes <= blocks * kSlabBytes;
    const bool can_spread =
        rows > blocks * kThreads / kAcross && 2 * blocks * strips <= multiprocessors();
    if (fits && !can_spread) break;
  }
  const Shape shape{rows, cols, static_cast<int>(divide_up(rows, blocks))};

  const int slab_bytes = kStaged ? shape.slab_rows * kRowBytes : 0;
  int device = 0;
  int most_bytes = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&most_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  most_bytes -= built.sharedSizeBytes;
  if (slab_bytes > most_bytes) return false;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most_bytes);

  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {static_cast<unsigned>(blocks), 1, 1};
  const cudaLaunchConfig_t config{.gridDim = dim3(blocks, strips),
                                  .blockDim = dim3(kThreads),
                                  .dynamicSmemBytes = static_cast<size_t>(slab_bytes),
                                  .stream = stream,
                                  .attrs = &cluster,
                                  .numAttrs = has_clusters ? 1U : 0U};
  cudaLaunchKernelEx(&config, kernel, x, weight, bias, y, shape);
  return true;
}

extern "C" void run(const real* x, const float* weight, const float* bias, real* y, int64_t rows,
                    int64_t cols, void*, cudaStream_t stream) {
  if (cols % kWidestPiece != 0) {
    launch<kUnalignedAcross, 1, false>(x, weight, bias, y, rows, cols, stream);
  } else if (!launch<kPacksAcross, kWidestPiece, true>(x, weight, bias, y, rows, cols, stream)) {
    launch<kPacksAcross, kWidestPiece, false>(x, weight, bias, y, rows, cols, stream);
  }
}
