// Strips of 64 rows by 256 columns, and the transform of their rows.
//
// A row is transformed modulo t^256 + 1. Three rounds of butterflies split that modulus into eight
// of degree 32, one for each band of 32 frequencies. A row of the filter has only 32 coefficients,
// so it is its own remainder in every band, and a thread gets a band from it with no other's help.
#pragma once

#include "butterflies.cuh"

constexpr int kStripHeight = 64;
constexpr int kStripWidth = 256;
constexpr int kSpectrumRows = kStripHeight / 2;
constexpr int kBandWidth = 32;
constexpr int kBands = kStripWidth / kBandWidth;
constexpr int kRowAngle = kTurn / 2;
constexpr int kMaxStrips = 7;

// Channels that one product sums over.
constexpr int kQuad = 4;

// Half of a row of a spectrum, in pairs of frequencies. The extra pair shifts each half row to the
// next banks of shared memory.
constexpr int kBandPairs = kBandWidth / 2;
constexpr int kHalfRowPairs = kBands / 2 * kBandPairs;
using HalfRow = float4[kHalfRowPairs + 1];

struct Strips {
  int size;
  int taps;
  int channels;
  int side;       // of the output
  int hop;        // from one strip to the next
  int per_image;  // strips
  int count;      // strips in the whole batch
  int quads;      // of channels, rounded up
};

// A point of the unit circle, which is never on an axis here.
struct Twiddle {
  float cos;
  float tan;
};

// The moduli of a band form a heap, with node 1 at its root. Node n splits by twiddle n / 2, which
// is turned by a quarter where n is a second child.
struct BandTwiddles {
  Twiddle of_band[kBands][kBandWidth / 2];
};

// The angle of the modulus at a node of the heap that starts from the whole row.
constexpr int modulus_angle(int node) {
  return node == 1 ? kRowAngle : (modulus_angle(node / 2) + node % 2 * kTurn) / 2;
}

constexpr BandTwiddles make_band_twiddles() {
  BandTwiddles twiddles{};
  for (int band = 0; band < kBands; ++band) {
    for (int i = 0, level = 1; i < kBandWidth / 2; ++i) {
      const int node = i == 0 ? 1 : 2 * i;
      if (node == 2 * level) level = node;
      const int angle = modulus_angle((kBands + band - 1) * level + node) / 2;
      twiddles.of_band[band][i] = {static_cast<float>(cosine(angle)),
                                   static_cast<float>(sine(angle) / cosine(angle))};
    }
  }
  return twiddles;
}

__constant__ BandTwiddles band_twiddles = make_band_twiddles();

template <int kCount, int kNode, typename Consumer>
__device__ __forceinline__ void split_band(float2* values, int band, float scale,
                                           Consumer consume) {
  constexpr int kHalf = kCount / 2;
  const Twiddle twiddle = band_twiddles.of_band[band][kNode / 2];
#pragma unroll
  for (int i = 0; i < kHalf; ++i) {
    const float2 a = values[i];
    float2 b = values[kHalf + i];
    if (kNode > 1 && kNode % 2 == 1) b = {-b.y, b.x};
    b = {fmaf(-twiddle.tan, b.y, b.x), fmaf(twiddle.tan, b.x, b.y)};
    // Of every remainder only the first coefficient is scaled. In the end each is a first one.
    const float factor = i == 0 ? twiddle.cos * scale : twiddle.cos;
    values[i] = {fmaf(factor, b.x, a.x), fmaf(factor, b.y, a.y)};
    values[kHalf + i] = {fmaf(-factor, b.x, a.x), fmaf(-factor, b.y, a.y)};
  }
  if constexpr (kCount == 2) {
    consume(kNode - kBandPairs, values[0], values[1]);
  } else {
    split_band<kHalf, 2 * kNode>(values, band, scale, consume);
    split_band<kHalf, 2 * kNode + 1>(values + kHalf, band, scale, consume);
  }
}

// Calls consume(pair, first, second) with each pair of a band's frequencies, times `scale`.
template <typename Consumer>
__device__ __forceinline__ void transform_band(const float4* coefficients, int band, float scale,
                                               Consumer consume) {
  float2 values[kBandWidth];
#pragma unroll
  for (int i = 0; i < kBandPairs; ++i) {
    const float4 pair = coefficients[i];
    values[2 * i] = {pair.x, pair.y};
    values[2 * i + 1] = {pair.z, pair.w};
  }
  values[0] = {values[0].x * scale, values[0].y * scale};
  split_band<kBandWidth, 1>(values, band, scale, consume);
}

// Undoes transform_band, but for a factor of kCount.
template <int kCount = kBandWidth, int kNode = 1>
__device__ __forceinline__ void restore_band(float2* values, int band) {
  if constexpr (kCount > 1) {
    constexpr int kHalf = kCount / 2;
    restore_band<kHalf, 2 * kNode>(values, band);
    restore_band<kHalf, 2 * kNode + 1>(values + kHalf, band);
    const Twiddle twiddle = band_twiddles.of_band[band][kNode / 2];
#pragma unroll
    for (int i = 0; i < kHalf; ++i) {
      const float2 a = values[i];
      const float2 b = values[kHalf + i];
      float2 gap = {a.x - b.x, a.y - b.y};
      if (kNode > 1 && kNode % 2 == 1) gap = {gap.y, -gap.x};
      values[i] = {a.x + b.x, a.y + b.y};
      values[kHalf + i] = {twiddle.cos * fmaf(twiddle.tan, gap.y, gap.x),
                           twiddle.cos * fmaf(-twiddle.tan, gap.x, gap.y)};
    }
  }
}

// The warp's number, in a form that the compiler knows to be the same for all of its threads.
__device__ __forceinline__ int warp_index() { return __shfl_sync(~0u, threadIdx.x / 32, 0); }
