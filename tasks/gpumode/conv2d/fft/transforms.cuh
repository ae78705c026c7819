// Two-dimensional transforms of real tiles. A block takes one tile of a bundle of channels.
//
// Columns are transformed modulo t^tile + 1 rather than t^tile - 1. That only changes the sign of
// what wraps round, which overlap-save discards. A real column is then known by its remainder
// modulo t^(tile / 2) - i, whose real parts are its upper half and imaginary parts its lower half.
// So it takes one complex transform of half the length, and no frequency is a special case.
//
// Rows are transformed modulo t^tile - 1, as two halves: modulo t^(tile / 2) - 1 and + 1.
//
// A thread takes a whole column, so that a warp reads and writes images along their rows. Then it
// takes half a row. Shared memory holds [column][row][channel] in between.
#pragma once

#include "addresses.cuh"
#include "butterflies.cuh"
#include "layout.cuh"

// Complex values in a transformed column of a whole bundle.
template <int kTile>
constexpr int kColumnValues = kTile / 2 * kBundle;

// Odd, so that neighbouring columns begin in different banks.
template <int kTile>
constexpr int kColumnPitch = kColumnValues<kTile> + 1;

template <int kTile>
constexpr int column_bytes(int columns) {
  return columns * kColumnPitch<kTile> * sizeof(float2);
}

// Transforms the first `length` values of a column, of at most kLongest, followed by zeros.
template <int kTile, int kLongest>
__device__ __forceinline__ void transform_column(const float* source, int pitch, int length,
                                                 float2* column) {
  constexpr int kHalf = kTile / 2;
  const auto load = [&](int y) { return y < kLongest && y < length ? source[y * pitch] : 0.0f; };
  float2 values[kHalf];
#pragma unroll
  for (int y = 0; y < kHalf; ++y) values[y] = {load(y), load(kHalf + y)};
  transform<kHalf, kColumnAngle>(values);
#pragma unroll
  for (int y = 0; y < kHalf; ++y) column[y * kBundle] = values[y];
}

// Transforms a row of kColumns values, followed by zeros, and stores half of its frequencies.
template <int kTile, int kColumns, int kWhichHalf>
__device__ __forceinline__ void transform_row(const float2* row, float2*& spectrum,
                                              unsigned pitch) {
  constexpr int kHalf = kTile / 2;
  constexpr float kSign = kWhichHalf == 0 ? 1 : -1;
  float2 values[kHalf];
#pragma unroll
  for (int x = 0; x < kHalf; ++x) {
    values[x] = row[x * kColumnPitch<kTile>];
    if constexpr (kColumns > kHalf) {
      const float2 right = row[(kHalf + x) * kColumnPitch<kTile>];
      values[x] = {values[x].x + kSign * right.x, values[x].y + kSign * right.y};
    }
  }
  transform<kHalf, kWhichHalf * kTurn / 2>(values);
#pragma unroll
  for (int x = 0; x < kHalf; ++x) *advance(spectrum, pitch) = values[x];
}

// The grid is (output channels, bundles), both padded. Needs taps <= kTile / 2.
template <int kTile>
__global__ void __launch_bounds__(kColumnValues<kTile>, 3)
    transform_filter(const float* __restrict__ filter, FilterSpectra spectra, Tiling tiling) {
  constexpr int kHalf = kTile / 2;
  extern __shared__ float2 columns[];
  const int x = threadIdx.x % kHalf;
  const int slot = threadIdx.x / kHalf;
  // Slots 2q and 2q + 1 hold channels q and q + 4, which one thread hands to the tensor cores.
  const int channel = blockIdx.y * kBundle + slot / 2 + slot % 2 * 4;
  const int out_channel = blockIdx.x;
  const int taps = tiling.taps;
  const bool exists = x < taps && channel < tiling.channels && out_channel < tiling.channels;
  transform_column<kTile, kHalf>(
      filter + (out_channel * tiling.channels + channel) * taps * taps + x, taps, exists ? taps : 0,
      columns + x * kColumnPitch<kTile> + slot);
  __syncthreads();

  float2* spectrum = spectra.at(threadIdx.x / kBundle, blockIdx.y * gridDim.x + blockIdx.x) +
                     threadIdx.x % kBundle;
  transform_row<kTile, kHalf, 0>(columns + threadIdx.x, spectrum, spectra.pitch(kHalf));
  __syncwarp();  // or the compiler holds the row in registers for both halves
  transform_row<kTile, kHalf, 1>(columns + threadIdx.x, spectrum, spectra.pitch(kHalf));
}

// The grid is (tiles, bundles), the latter padded.
template <int kTile>
__global__ void __launch_bounds__(2 * kColumnValues<kTile>)
    transform_input(const float* __restrict__ input, InputSpectra spectra, Tiling tiling) {
  extern __shared__ float2 columns[];
  const Corner corner = corner_of(tiling, blockIdx.x);
  const int x = threadIdx.x % kTile;
  const int slot = threadIdx.x / kTile;
  const int channel = blockIdx.y * kBundle + slot;
  const int size = tiling.size;
  const bool exists = corner.x + x < size && channel < tiling.channels;
  transform_column<kTile, kTile>(
      input + ((corner.image * tiling.channels + channel) * size + corner.y) * size + corner.x + x,
      size, exists ? size - corner.y : 0, columns + x * kColumnPitch<kTile> + slot);
  __syncthreads();

  const int row = threadIdx.x % kColumnValues<kTile>;
  float2* spectrum = spectra.at(row / kBundle, blockIdx.y * gridDim.x + blockIdx.x) + row % kBundle;
  if (threadIdx.x < kColumnValues<kTile>) {
    transform_row<kTile, kTile, 0>(columns + row, spectrum, spectra.pitch(kTile / 2));
  } else {
    spectrum += spectra.pitch(kTile / 2 * kTile / 2);
    transform_row<kTile, kTile, 1>(columns + row, spectrum, spectra.pitch(kTile / 2));
  }
}

template <int kTile, int kWhichHalf>
__device__ __forceinline__ void restore_half_row(const float2*& spectrum, unsigned pitch,
                                                 float2* values) {
  constexpr int kHalf = kTile / 2;
#pragma unroll
  for (int x = 0; x < kHalf; ++x) values[x] = *advance(spectrum, pitch);
  inverse_transform<kHalf, kWhichHalf * kTurn / 2>(values);
}

// Keeps the first `hop` values of a row, which are more than half.
template <int kTile>
__device__ __forceinline__ void restore_row(const float2* spectrum, unsigned pitch, int hop,
                                            float2* row) {
  constexpr int kHalf = kTile / 2;
  constexpr int kPitch = kColumnPitch<kTile>;
  float2 values[kHalf];
  restore_half_row<kTile, 0>(spectrum, pitch, values);
#pragma unroll
  for (int x = 0; x < kHalf; ++x) row[x * kPitch] = values[x];
  __syncwarp();  // or the compiler holds both halves in registers
  restore_half_row<kTile, 1>(spectrum, pitch, values);
#pragma unroll
  for (int x = 0; x < kHalf; ++x) {
    const float2 first = row[x * kPitch];
    row[x * kPitch] = {first.x + values[x].x, first.y + values[x].y};
    if (kHalf + x < hop) row[(kHalf + x) * kPitch] = {first.x - values[x].x, first.y - values[x].y};
  }
}

template <int kTile>
__device__ __forceinline__ void restore_column(const float2* column, float* target, int pitch,
                                               int length) {
  constexpr int kHalf = kTile / 2;
  constexpr float kScale = 1.0f / (kHalf * kTile);
  float2 values[kHalf];
#pragma unroll
  for (int y = 0; y < kHalf; ++y) values[y] = column[y * kBundle];
  inverse_transform<kHalf, kColumnAngle>(values);
#pragma unroll
  for (int y = 0; y < kTile; ++y) {
    float* place = advance(target, pitch);
    if (y < length) *place = kScale * (y < kHalf ? values[y].x : values[y - kHalf].y);
  }
}

// The grid is (tiles, bundles).
template <int kTile>
__global__ void __launch_bounds__(kColumnValues<kTile>, 3)
    restore_output(OutputSpectra spectra, float* __restrict__ output, Tiling tiling) {
  extern __shared__ float2 columns[];
  const float2* spectrum = spectra.at(threadIdx.x / kBundle, blockIdx.y * gridDim.x + blockIdx.x) +
                           threadIdx.x % kBundle;
  restore_row<kTile>(spectrum, spectra.pitch(kTile / 2), tiling.hop, columns + threadIdx.x);
  __syncthreads();

  const Corner corner = corner_of(tiling, blockIdx.x);
  const int side = tiling.side;
  const int width = min(tiling.hop, side - corner.x);
  const int height = min(tiling.hop, side - corner.y);
  const int first_channel = blockIdx.y * kBundle;
  const int slots = min(kBundle, tiling.channels - first_channel);
  for (int i = threadIdx.x; i < slots * width; i += kColumnValues<kTile>) {
    const int x = i % width;
    const int slot = i / width;
    const int plane = corner.image * tiling.channels + first_channel + slot;
    restore_column<kTile>(columns + x * kColumnPitch<kTile> + slot,
                          output + (plane * side + corner.y) * side + corner.x + x, side, height);
  }
}
