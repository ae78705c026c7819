// Model-written. Updates never leave their column, so a block holds 32 whole columns in shared
// memory, one to a bank, and updates them there. Global memory sees only whole lines, each once.
#include <cuda_pipeline.h>

#include "../../shared/launch.cuh"

constexpr int kWarps = 8;  // tune: 4, 8, 16
constexpr int kAhead = 8;  // tune: 4, 8, 16

// `columns` counts those of all planes.
__global__ void __launch_bounds__(32 * kWarps)
    scatter_columns(const real* __restrict__ x, const int32_t* __restrict__ index,
                    const real* __restrict__ updates, real* __restrict__ y, int columns, int height,
                    int width, int picks) {
  extern __shared__ real tile[];  // [height][32]
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const int column = blockIdx.x * 32 + lane;
  if (column >= columns) height = picks = 0;
  const int data_top = column / width * height * width + column % width;
  const int picks_top = column / width * picks * width + column % width;

  for (int row = warp; row < height; row += kWarps) {
    __pipeline_memcpy_async(tile + row * 32 + lane, x + (data_top + row * width), sizeof(real));
  }
  __pipeline_commit();

  int rows[kAhead];
  real values[kAhead];
  const auto fetch_updates = [&](int first) {
#pragma unroll
    for (int k = 0; k < kAhead; ++k) {
      const int pick = first + k * kWarps;
      rows[k] = pick < picks ? index[picks_top + pick * width] : -1;
      values[k] = pick < picks ? updates[picks_top + pick * width] : 0;
    }
  };
  fetch_updates(warp);
  __pipeline_wait_prior(0);
  __syncthreads();

  for (int first = warp; first < picks; first += kAhead * kWarps) {
    if (first != warp) fetch_updates(first);
#pragma unroll
    for (int k = 0; k < kAhead; ++k) {
      if (rows[k] >= 0) tile[rows[k] * 32 + lane] = values[k];
    }
  }
  __syncthreads();

  for (int row = warp; row < height; row += kWarps)
    y[data_top + row * width] = tile[row * 32 + lane];
}

extern "C" void run(const real* x, const int32_t* index, const real* updates, real* y,
                    int64_t batch, int64_t channels, int64_t height, int64_t width, int64_t picks,
                    void*, cudaStream_t stream) {
  constexpr int kMostRows = 1024;
  constexpr int kRowBytes = 32 * sizeof(real);
  // The limit is not this shape's, since a graph captured for a taller one may still be in use.
  cudaFuncSetAttribute(scatter_columns, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       kMostRows * kRowBytes);
  const int columns = batch * channels * width;
  scatter_columns<<<divide_up(columns, 32), 32 * kWarps, height * kRowBytes, stream>>>(
      x, index, updates, y, columns, height, width, picks);
}
