// For a vendor.cu: an image of one channel correlated with a long filter, by overlap-save through
// cuFFT in f32. cuDNN is made for many channels, and is far slower at this.
#pragma once

#include <cufft.h>

#include "launch.cuh"

struct Extent {
  int height, width;
};

// Tiles are counted in reading order, and the filter follows them as one more.
struct OverlapSave {
  Extent image, filter, tile;

  __host__ __device__ Extent output() const {
    return {image.height - filter.height + 1, image.width - filter.width + 1};
  }
  __host__ __device__ Extent hop() const {
    return {tile.height - filter.height + 1, tile.width - filter.width + 1};
  }
  __host__ __device__ int across() const { return (output().width - 1) / hop().width + 1; }
  int tiles() const { return across() * divide_up(output().height, hop().height); }
  int frequencies() const { return tile.height * (tile.width / 2 + 1); }
};

constexpr int kRowThreads = 128;

// In this kernel and the next, a block takes row blockIdx.x of tile blockIdx.y.
__global__ void cut_tiles(const real* __restrict__ input, const real* __restrict__ filter,
                          float* __restrict__ tiles, OverlapSave cut) {
  const bool is_filter = blockIdx.y == gridDim.y - 1;
  const real* from = is_filter ? filter : input;
  const Extent extent = is_filter ? cut.filter : cut.image;
  const int tile = is_filter ? 0 : blockIdx.y;
  const int y = tile / cut.across() * cut.hop().height + blockIdx.x;
  const int left = tile % cut.across() * cut.hop().width;
  tiles += (blockIdx.y * cut.tile.height + blockIdx.x) * cut.tile.width;
#pragma unroll 4
  for (int x = threadIdx.x; x < cut.tile.width; x += kRowThreads) {
    const bool inside = y < extent.height && left + x < extent.width;
    tiles[x] = inside ? float(from[y * extent.width + left + x]) : 0;
  }
}

__global__ void join_tiles(const float* __restrict__ tiles, real* __restrict__ output,
                           OverlapSave cut) {
  const int y = blockIdx.y / cut.across() * cut.hop().height + blockIdx.x;
  const int left = blockIdx.y % cut.across() * cut.hop().width;
  if (y >= cut.output().height) return;
  tiles += (blockIdx.y * cut.tile.height + blockIdx.x) * cut.tile.width;
  output += y * cut.output().width + left;
  const int columns = min(cut.hop().width, cut.output().width - left);
#pragma unroll 4
  for (int x = threadIdx.x; x < columns; x += kRowThreads) output[x] = tiles[x];
}

constexpr int kProductThreads = 512;

__global__ void multiply_by_conjugate(float2* spectra, int frequencies, float scale) {
  const int frequency = blockIdx.x * kProductThreads + threadIdx.x;
  if (frequency >= frequencies) return;
  const float2 weight = spectra[gridDim.y * frequencies + frequency];
  float2& value = spectra[blockIdx.y * frequencies + frequency];
  value = {scale * (value.x * weight.x + value.y * weight.y),
           scale * (value.y * weight.x - value.x * weight.y)};
}

static struct {
  OverlapSave cut;
  cufftHandle forward, inverse;
  float* tiles;
  float2* spectra;
} correlation;

inline void open_correlation(OverlapSave cut, cudaStream_t stream) {
  auto& [stored_cut, forward, inverse, tiles, spectra] = correlation;
  stored_cut = cut;
  int sides[] = {cut.tile.height, cut.tile.width};
  const int rank = cut.tile.height == 1 ? 1 : 2;
  cufftPlanMany(&forward, rank, sides + 2 - rank, nullptr, 1, 0, nullptr, 1, 0, CUFFT_R2C,
                cut.tiles() + 1);
  cufftPlanMany(&inverse, rank, sides + 2 - rank, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2R,
                cut.tiles());
  cufftSetStream(forward, stream);
  cufftSetStream(inverse, stream);
  cudaMalloc(&tiles, sizeof(float) * (cut.tiles() + 1) * cut.tile.height * cut.tile.width);
  cudaMalloc(&spectra, sizeof(float2) * (cut.tiles() + 1) * cut.frequencies());
}

inline void correlate(const real* input, const real* filter, real* output, cudaStream_t stream) {
  const auto& [cut, forward, inverse, tiles, spectra] = correlation;
  cut_tiles<<<dim3(cut.tile.height, cut.tiles() + 1), kRowThreads, 0, stream>>>(input, filter,
                                                                                tiles, cut);
  cufftExecR2C(forward, tiles, spectra);
  const dim3 grid(divide_up(cut.frequencies(), kProductThreads), cut.tiles());
  multiply_by_conjugate<<<grid, kProductThreads, 0, stream>>>(
      spectra, cut.frequencies(), 1.0f / (cut.tile.height * cut.tile.width));
  cufftExecC2R(inverse, spectra, tiles);
  join_tiles<<<dim3(cut.hop().height, cut.tiles()), kRowThreads, 0, stream>>>(tiles, output, cut);
}

inline void close_correlation() {
  cudaFree(correlation.spectra);
  cudaFree(correlation.tiles);
  cufftDestroy(correlation.inverse);
  cufftDestroy(correlation.forward);
}
