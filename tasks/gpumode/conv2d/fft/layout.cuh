// How images are cut into tiles, and how their spectra lie in memory.
#pragma once

// Channels are transformed eight at a time, so that each frequency gets a piece of 64 bytes.
constexpr int kBundle = 8;

struct Tiling {
  int size;
  int taps;
  int channels;
  int side;    // of the output
  int hop;     // from one tile to the next, and so the side of the output that a tile gives
  int across;  // tiles along a side
  int tiles;   // in the whole batch
};

struct Corner {
  int image;
  int y;
  int x;
};

__device__ inline Corner corner_of(const Tiling& tiling, int tile) {
  const int row = tile / tiling.across;
  return {row / tiling.across, row % tiling.across * tiling.hop, tile % tiling.across * tiling.hop};
}

// Complex values as [frequency / kRun][piece][frequency % kRun][kBundle]. A piece is
// bundle * tiles + tile for images, and bundle * channels + output channel for the filter.
template <int kRun>
struct Spectra {
  float2* values;
  unsigned pieces;

  static constexpr int kPiecePitch = kRun * kBundle;

  __device__ float2* at(unsigned frequency, unsigned piece) const {
    return values + ((frequency / kRun * pieces + piece) * kRun + frequency % kRun) * kBundle;
  }

  // The distance between the same piece of two frequencies, a multiple of kRun apart.
  __device__ unsigned pitch(unsigned frequencies) const { return frequencies * pieces * kBundle; }
};

constexpr int kOutputRun = 4;  // tune: 1, 2, 4, 16

using FilterSpectra = Spectra<1>;
using InputSpectra = Spectra<1>;
using OutputSpectra = Spectra<kOutputRun>;
