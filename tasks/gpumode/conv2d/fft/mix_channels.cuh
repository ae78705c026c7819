// At each frequency, output[o][tile] is the sum over c of conj(filter[o][c]) input[c][tile].
//
// The real and imaginary parts are separate rows of one operand and separate columns of the other,
// so a real product gives a thread all four terms of a complex one. The tensor cores truncate as
// they add, so they sum only one stage of channels, small terms first, and the stages are added in
// f32.
//
// Blocks stay resident and take jobs in turn, each a frequency and up to 52 tiles. A thread copies
// just the values that it will itself split, several stages ahead.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "layout.cuh"
#include "tensor_cores.cuh"

constexpr int kJobTiles = kProductColumns / 2;
constexpr int kStageBundles = 4;  // tune: 2, 4
constexpr int kStagesAhead = 2;   // tune: 2, 3
constexpr int kPieceThreads = kBundle * sizeof(float2) / sizeof(float4);

template <int kChannels>
struct MixMemory {
  float high[2][kStageBundles][2 * kOperandQuad];
  float low[2][kStageBundles][2 * kOperandQuad];
  float4 filter[kStagesAhead][kStageBundles][kChannels * kPieceThreads];
  float4 input[kStagesAhead][kStageBundles][kJobTiles * kPieceThreads];
};

// Stores two channels of one tile where the tensor cores expect them.
__device__ __forceinline__ void store_operand(float* operand, int tile, int quarter, float4 pair) {
  float* real_parts = operand + quarter / 2 * kOperandQuad + tile * 8 + quarter % 2 * 2;
  *reinterpret_cast<float2*>(real_parts) = {pair.x, pair.z};
  *reinterpret_cast<float2*>(real_parts + 4) = {pair.y, pair.w};
}

// kChannels is the padded count. The grid is (any number, jobs of one frequency).
template <int kChannels>
__global__ void __launch_bounds__(kChannels* kPieceThreads, 128 / kChannels)
    mix_channels(FilterSpectra filter, InputSpectra input, OutputSpectra output, int frequencies,
                 int tiles) {
  using Memory = MixMemory<kChannels>;
  constexpr int kStages = kChannels / kBundle / kStageBundles;
  constexpr int kTeams = kChannels / 64;  // of 256 threads, which share out the input's bundles
  extern __shared__ __align__(128) unsigned char mix_memory[];
  Memory& memory = *reinterpret_cast<Memory*>(mix_memory);

  const int quarter = threadIdx.x % kPieceThreads;
  const int out_channel = threadIdx.x / kPieceThreads;
  const int team = threadIdx.x / 256;
  const int member = threadIdx.x % 256;
  const int tile = member / kPieceThreads;
  const int first_tile = blockIdx.y * kJobTiles;
  const int job_tiles = min(kJobTiles, tiles - first_tile);

  const auto fetch = [&](unsigned step, int slot) {
    const int frequency = blockIdx.x + step / kStages * gridDim.x;
    const int bundle = step % kStages * kStageBundles;
    if (frequency < frequencies) {
      const float2* weights = filter.at(frequency, bundle * kChannels + out_channel) + 2 * quarter;
#pragma unroll
      for (int i = 0; i < kStageBundles; ++i) {
        __pipeline_memcpy_async(&memory.filter[slot][i][threadIdx.x],
                                weights + i * kChannels * filter.kPiecePitch, sizeof(float4));
      }
      if (tile < job_tiles) {
#pragma unroll
        for (int i = 0; i < kStageBundles; i += kTeams) {
          const int piece = (bundle + team + i) * tiles + first_tile + tile;
          __pipeline_memcpy_async(&memory.input[slot][team + i][member],
                                  input.at(frequency, piece) + 2 * quarter, sizeof(float4));
        }
      }
    }
    __pipeline_commit();
  };

  for (int step = 0; step < kStagesAhead; ++step) fetch(step, step);
  unsigned step = 0;
  float sums[kProductSums] = {};
  for (int frequency = blockIdx.x; frequency < frequencies; frequency += gridDim.x) {
    float2 totals[kJobTiles / 4] = {};
#pragma unroll 1
    for (int stage = 0; stage < kStages; ++stage, ++step) {
      const int slot = step % kStagesAhead;
      auto& high = memory.high[step % 2];
      auto& low = memory.low[step % 2];
      __pipeline_wait_prior(kStagesAhead - 1);
      if (tile < job_tiles) {
#pragma unroll
        for (int i = 0; i < kStageBundles; i += kTeams) {
          const Parts parts = split(memory.input[slot][team + i][member]);
          store_operand(high[team + i], tile, quarter, parts.high);
          store_operand(low[team + i], tile, quarter, parts.low);
        }
      }
      publish_operand();
      Parts weights[kStageBundles];
#pragma unroll
      for (int i = 0; i < kStageBundles; ++i) {
        weights[i] = split(memory.filter[slot][i][threadIdx.x]);
      }
      fetch(step + kStagesAhead, slot);
      __syncthreads();

      begin_products();
      multiply<Sums::kReplace>(sums, weights[0].low, high[0]);
#pragma unroll
      for (int i = 1; i < kStageBundles; ++i) multiply<Sums::kAdd>(sums, weights[i].low, high[i]);
#pragma unroll
      for (int i = 0; i < kStageBundles; ++i) multiply<Sums::kAdd>(sums, weights[i].high, low[i]);
#pragma unroll
      for (int i = 0; i < kStageBundles; ++i) multiply<Sums::kAdd>(sums, weights[i].high, high[i]);
      finish_products(sums);
#pragma unroll
      for (int i = 0; i < kJobTiles / 4; ++i) {
        totals[i].x += sums[4 * i] + sums[4 * i + 3];
        totals[i].y += sums[4 * i + 1] - sums[4 * i + 2];
      }
    }
    float2* target = output.at(frequency, out_channel / kBundle * tiles + first_tile + quarter) +
                     out_channel % kBundle;
#pragma unroll
    for (int i = 0; i < kJobTiles / 4; ++i) {
      if (4 * i + quarter < job_tiles) target[4 * i * output.kPiecePitch] = totals[i];
    }
  }
}
