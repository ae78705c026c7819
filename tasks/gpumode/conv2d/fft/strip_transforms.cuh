// Transforms of the input's and the output's strips. A block takes one strip of one channel, and a
// thread takes in turn a column, the first rounds of four rows, and a band of one row.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "halves.cuh"
#include "strip_layout.cuh"

constexpr int kPeakParts = 8;
constexpr int kPeakThreads = 256;

// The grid is (kPeakParts, channels). Also zeroes the counters of the kernel that mixes channels.
__global__ void __launch_bounds__(kPeakThreads)
    find_peaks(const float* __restrict__ input, float* __restrict__ peaks, Strips strips,
               unsigned* counters, int counter_count) {
  __shared__ unsigned warp_peaks[kPeakThreads / 32];
  constexpr int kStride = kPeakParts * kPeakThreads;
  const int area = strips.size * strips.size;
  const int first = blockIdx.x * kPeakThreads + threadIdx.x;
  if (blockIdx.y == 0 && first < counter_count) counters[first] = 0;
  float peak = 0;
  for (int image = 0; image < strips.count / strips.per_image; ++image) {
    const float* plane = input + (image * strips.channels + blockIdx.y) * area;
#pragma unroll
    for (int i = 0; i < kStripWidth * kStripWidth; i += kStride) {
      peak = fmaxf(peak, first + i < area ? fabsf(plane[first + i]) : 0);
    }
  }
  warp_peaks[threadIdx.x / 32] = __reduce_max_sync(~0u, __float_as_uint(peak));
  __syncthreads();
  if (threadIdx.x == 0) {
    for (unsigned bits : warp_peaks) peak = fmaxf(peak, __uint_as_float(bits));
    peaks[blockIdx.y * kPeakParts + blockIdx.x] = peak;
  }
}

// In this unit a channel's values are below 2, so its spectra are below 2^15. A whole warp calls
// it.
__device__ __forceinline__ float unit_of(const float* peaks, int channel) {
  const float peak = peaks[channel * kPeakParts + threadIdx.x % kPeakParts];
  return power_of_two_below(__uint_as_float(__reduce_max_sync(~0u, __float_as_uint(peak))));
}

struct StripMemory {
  HalfRow half_rows[2][kSpectrumRows];

  __device__ float4* band(int row, int band) {
    return half_rows[band / (kBands / 2)][row] + band % (kBands / 2) * kBandPairs;
  }
  __device__ float2& at(int row, int band_index, int x) {
    return reinterpret_cast<float2*>(band(row, band_index))[x];
  }
};

// Applies `rounds` to each eight values that lie a band apart in a row.
template <typename Rounds>
__device__ __forceinline__ void across_bands(StripMemory& memory, Rounds rounds) {
#pragma unroll
  for (int i = 0; i < kSpectrumRows; i += kBands) {
    const int row = i + threadIdx.x / 32;
    float2 values[kBands];
#pragma unroll
    for (int band = 0; band < kBands; ++band) values[band] = memory.at(row, band, threadIdx.x % 32);
    rounds(values);
#pragma unroll
    for (int band = 0; band < kBands; ++band) memory.at(row, band, threadIdx.x % 32) = values[band];
  }
}

// The grid is (strips, padded channels). `spectra` is [half][row][quad][strip][channel % kQuad],
// and each frequency is split into halves.
__global__ void __launch_bounds__(kStripWidth, 3)
    transform_strips(const float* __restrict__ input, const float* __restrict__ peaks,
                     HalfRow* __restrict__ spectra, Strips strips) {
  extern __shared__ StripMemory strip_memory[];
  StripMemory& memory = *strip_memory;
  const int warp = warp_index();
  const int lane = threadIdx.x % 32;
  const int channel = gridDim.y - 1 - blockIdx.y;  // the last ones are still in the L2 cache
  const int top = blockIdx.x % strips.per_image * strips.hop;
  const int plane = blockIdx.x / strips.per_image * strips.channels + channel;
  const float* source = input + (plane * strips.size + top) * strips.size + threadIdx.x;
  const int length = threadIdx.x < strips.size && channel < strips.channels ? strips.size - top : 0;
  const auto load = [&](int y) { return y < length ? source[y * strips.size] : 0.0f; };

  float2 values[kSpectrumRows];
#pragma unroll
  for (int y = 0; y < kSpectrumRows; ++y) values[y] = {load(y), load(kSpectrumRows + y)};
  const float scale = invert_power_of_two(unit_of(peaks, min(channel, strips.channels - 1)));
  transform<kSpectrumRows, kColumnAngle>(values);
#pragma unroll
  for (int row = 0; row < kSpectrumRows; ++row) memory.at(row, warp, lane) = values[row];
  __syncthreads();
  across_bands(memory, [](float2* eight) { transform<kBands, kRowAngle>(eight); });
  __syncthreads();
  float4* band = memory.band(lane, warp);
  transform_band(band, warp, scale, [&](int pair, float2 first, float2 second) {
    const uint2 a = split_into_halves(first);
    const uint2 b = split_into_halves(second);
    band[pair] = {__uint_as_float(a.x), __uint_as_float(a.y), __uint_as_float(b.x),
                  __uint_as_float(b.y)};
  });
  __syncthreads();

  constexpr int kPitch = kHalfRowPairs + 1;
  HalfRow* target =
      spectra + (channel / kQuad * strips.count + blockIdx.x) * kQuad + channel % kQuad;
  const float4* all = memory.half_rows[0][0];
#pragma unroll 4
  for (int i = threadIdx.x; i < 2 * kSpectrumRows * kPitch; i += kStripWidth) {
    target[i / kPitch * strips.quads * strips.count * kQuad][i % kPitch] = all[i];
  }
}

// The grid is (strips, channels). `spectra` is [channel][strip][row][pair of frequencies].
__global__ void __launch_bounds__(kStripWidth, 3)
    restore_strips(const float4* __restrict__ spectra, float* __restrict__ output, Strips strips) {
  extern __shared__ StripMemory strip_memory[];
  StripMemory& memory = *strip_memory;
  const int warp = warp_index();
  const int lane = threadIdx.x % 32;
  const int channel = gridDim.y - 1 - blockIdx.y;  // the last ones are still in the L2 cache

  // A warp fetches the band that it will restore.
  const float4* source =
      spectra + (channel * strips.count + blockIdx.x) * kSpectrumRows * kBands * kBandPairs;
#pragma unroll
  for (int i = 0; i < kSpectrumRows; i += 2) {
    const int row = i + lane / kBandPairs;
    __pipeline_memcpy_async(memory.band(row, warp) + lane % kBandPairs,
                            source + (row * kBands + warp) * kBandPairs + lane % kBandPairs,
                            sizeof(float4));
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();

  float2 values[kBandWidth];
  float4* band = memory.band(lane, warp);
#pragma unroll
  for (int i = 0; i < kBandPairs; ++i) {
    const float4 pair = band[i];
    values[2 * i] = {pair.x, pair.y};
    values[2 * i + 1] = {pair.z, pair.w};
  }
  restore_band(values, warp);
#pragma unroll
  for (int i = 0; i < kBandPairs; ++i) {
    band[i] = {values[2 * i].x, values[2 * i].y, values[2 * i + 1].x, values[2 * i + 1].y};
  }
  __syncthreads();
  across_bands(memory, [](float2* eight) { inverse_transform<kBands, kRowAngle>(eight); });
  __syncthreads();

  if (threadIdx.x >= strips.side) return;
#pragma unroll
  for (int row = 0; row < kSpectrumRows; ++row) values[row] = memory.at(row, warp, lane);
  inverse_transform<kSpectrumRows, kColumnAngle>(values);
  const int top = blockIdx.x % strips.per_image * strips.hop;
  const int plane = blockIdx.x / strips.per_image * strips.channels + channel;
  const int length = min(strips.hop, strips.side - top);
  float* target = output + (plane * strips.side + top) * strips.side + threadIdx.x;
#pragma unroll
  for (int y = 0; y < kStripHeight; ++y) {
    float* place = advance(target, strips.side);
    if (y < length) *place = y < kSpectrumRows ? values[y].x : values[y - kSpectrumRows].y;
  }
}
