// Square tiles of 32 or 64, in four kernels:
//
//   transform_filter   filter[o][c][taps][taps]  ->  [frequency][o][c]
//   transform_input    tiles of input[c]         ->  [frequency][c][tile]
//   mix_channels       a complex matrix product at each frequency, on the tensor cores
//   restore_output     [frequency][o][tile]      ->  the part of each tile that did not wrap round
#pragma once

#include <algorithm>

#include "launch.cuh"
#include "mix_channels.cuh"
#include "transforms.cuh"

struct TilePlan {
  int tile;
  int padded_channels;
  Tiling tiling;

  int frequencies() const { return tile * tile / 2; }
  unsigned filter_pieces() const { return padded_channels / kBundle * padded_channels; }
  unsigned image_pieces() const { return padded_channels / kBundle * tiling.tiles; }
  size_t values(unsigned pieces) const { return size_t{pieces} * kBundle * frequencies(); }
  size_t bytes() const { return values(filter_pieces() + 2 * image_pieces()) * sizeof(float2); }
};

// The plan that moves the fewest bytes.
inline TilePlan plan_tiles(int size, int taps, int channels, int batch) {
  const auto with_tile = [&](int tile) {
    const int side = size - taps + 1;
    const int hop = tile - taps + 1;
    const int across = divide_up(side, hop);
    return TilePlan{tile,
                    channels <= 64 ? 64 : 128,
                    {size, taps, channels, side, hop, across, batch * across * across}};
  };
  const TilePlan large = with_tile(64);
  return taps <= 16 && with_tile(32).bytes() < large.bytes() ? with_tile(32) : large;
}

// False if the card has too little shared memory.
template <int kTile, int kChannels>
bool launch_tiles(const TilePlan& plan, const float* input, const float* filter, float* output,
                  float2* workspace, cudaStream_t stream) {
  constexpr int kBundles = kChannels / kBundle;
  constexpr int kThreads = kColumnValues<kTile>;
  constexpr int kMixBytes = sizeof(MixMemory<kChannels>);
  if (std::max(kMixBytes, column_bytes<kTile>(kTile)) >
      device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) {
    return false;
  }
  const Tiling& tiling = plan.tiling;
  const FilterSpectra weights{workspace, plan.filter_pieces()};
  const InputSpectra images{weights.values + plan.values(weights.pieces), plan.image_pieces()};
  const OutputSpectra mixed{images.values + plan.values(images.pieces), plan.image_pieces()};
  const int jobs_per_frequency = divide_up(tiling.tiles, kJobTiles);
  const int resident_blocks = device_attribute(cudaDevAttrMultiProcessorCount) * (128 / kChannels);

  launch(transform_filter<kTile>, dim3(kChannels, kBundles), kThreads,
         column_bytes<kTile>(kTile / 2), stream, filter, weights, tiling);
  launch(transform_input<kTile>, dim3(tiling.tiles, kBundles), 2 * kThreads,
         column_bytes<kTile>(kTile), stream, input, images, tiling);
  launch(mix_channels<kChannels>,
         dim3(std::max(1, resident_blocks / jobs_per_frequency), jobs_per_frequency),
         kChannels * kPieceThreads, kMixBytes, stream, weights, images, mixed, plan.frequencies(),
         tiling.tiles);
  launch(restore_output<kTile>, dim3(tiling.tiles, divide_up(tiling.channels, kBundle)), kThreads,
         column_bytes<kTile>(tiling.hop), stream, mixed, output, tiling);
  return true;
}

// False if the card cannot run it.
inline bool convolve_tiles(const TilePlan& plan, const float* input, const float* filter,
                           float* output, void* workspace, cudaStream_t stream) {
  const bool few_channels = plan.padded_channels == 64;
  const auto method = plan.tile == 32
                          ? (few_channels ? launch_tiles<32, 64> : launch_tiles<32, 128>)
                          : (few_channels ? launch_tiles<64, 64> : launch_tiles<64, 128>);
  return method(plan, input, filter, output, static_cast<float2*>(workspace), stream);
}
