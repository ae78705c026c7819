// Transforms the filter and multiplies the strips' spectra by it, without ever storing its
// spectrum.
//
// All 128 blocks are resident, and go through the same steps. A step covers 32 output channels and
// four input channels, so 128 planes of the filter.
//
// Feeding warps: each block transforms the columns of one plane, some steps ahead, and leaves the
// 32 rows in a ring that is small enough for the L2 cache. A counter says when a step's rows are
// all there. Then each block fetches one row of 64 planes, and the input's spectra to match.
//
// Mixing warps: a thread transforms one band of one plane's row. The results are already where the
// tensor cores want them: a warp has eight output channels by four input channels, and multiplies
// them by four input channels by seven strips at each of its 32 frequencies.
#pragma once

#include "hopper.cuh"
#include "strip_transforms.cuh"

constexpr int kStepOutputs = 32;
constexpr int kMixBlocks = kStepOutputs * kQuad;
constexpr int kBlockOutputs = 16;
constexpr int kMixingWarps = 8;
constexpr int kFeedingWarps = 4;  // each has one stage of shared memory, and every fourth step
constexpr int kMixThreads = 32 * (kMixingWarps + kFeedingWarps);
constexpr int kClusterBlocks = 2;  // tune: 1, 2
constexpr int kLead = 4;           // tune: 4, 8

// When step s is complete, every block has used up step s - kLead - kFeedingWarps.
constexpr int kRingSteps = 2 * kLead + kFeedingWarps;

struct FilterRow {
  float4 pairs[kBandPairs];
  float4 bound;  // x is at least the magnitude of any frequency; the rest shifts the banks
};

struct MixArguments {
  const float* filter;
  const float* peaks;
  const HalfRow* input;
  float4* output;
  FilterRow* ring;         // [step % kRingSteps][row][plane]
  unsigned* planes_ready;  // [step]
  Strips strips;
  int steps;
};

constexpr int kStagedPairs = kBandPairs / 2;

struct MixStage {
  HalfRow input[kMaxStrips * kQuad];
  FilterRow filter[kBlockOutputs * kQuad];
};

struct MixStripsMemory {
  MixStage stages[kFeedingWarps];
  float4 staging[kMixingWarps][32][kStagedPairs + 1];
  Barrier filled[kFeedingWarps];
  Barrier emptied[kFeedingWarps];
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

constexpr int kLaunchRegisters = 168;
constexpr int kMixingRegisters = 216;  // tune: 208, 216, 224

// The tensor cores round towards zero, which takes this share from a sum at each step on average.
constexpr float kLossPerStep = 7e-8f;

// Four blocks share a row of the spectrum. The two of a cluster share its half too.
__device__ __forceinline__ int block_row() { return blockIdx.x / 4; }
__device__ __forceinline__ int block_half() { return blockIdx.x / 2 % 2; }
__device__ __forceinline__ int block_first_output() { return blockIdx.x % 2 * kBlockOutputs; }

// A wait that outlasts any sanitizer means that a block is missing, and must not hang the device.
template <typename Condition>
__device__ __forceinline__ void wait_until(Condition is_met) {
  constexpr long long kPatienceCycles = 4'000'000'000;
  if (is_met()) return;
  const long long start = clock64();
  while (!is_met()) {
    if (clock64() - start > kPatienceCycles) __trap();
  }
}

struct Step {
  int first_output;
  int quad;
  int remaining;  // steps until the sums are complete, this one included
};

// The channels are walked to and fro, so that each pass starts with what is in the L2 cache.
__device__ __forceinline__ Step step_at(int step, int quads) {
  const int pass = step / quads;
  const int done = step % quads;
  return {pass * kStepOutputs, pass % 2 == 0 ? done : quads - 1 - done, quads - done};
}

// A quarter of the transform of a real column. The whole would not fit in a feeding warp's
// registers.
template <int kQuarter>
__device__ __forceinline__ void store_quarter(const float* column, FilterRow* rows) {
  constexpr int kCount = kSpectrumRows / 4;
  constexpr int kAngle = ((kColumnAngle + kQuarter / 2 * kTurn) / 2 + kQuarter % 2 * kTurn) / 2;
  constexpr float kCos[] = {cosine(kAngle), cosine(2 * kAngle), cosine(3 * kAngle)};
  constexpr float kSin[] = {sine(kAngle), sine(2 * kAngle), sine(3 * kAngle)};
  float2 values[kCount];
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    values[i] = {column[i], 0};
#pragma unroll
    for (int j = 0; j < 3; ++j) {
      const float weight = column[(j + 1) * kCount + i];
      values[i] = {fmaf(kCos[j], weight, values[i].x), fmaf(kSin[j], weight, values[i].y)};
    }
  }
  transform<kCount, kAngle>(values);
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    FilterRow& row = rows[(kQuarter * kCount + i) * kMixBlocks];
    reinterpret_cast<float2*>(row.pairs)[threadIdx.x % 32] = values[i];
  }
}

// This block's plane of the filter at a step, or null beyond the last channel.
__device__ __forceinline__ const float* plane_at(const MixArguments& arguments, Step step) {
  const Strips& strips = arguments.strips;
  const int out_channel = step.first_output + blockIdx.x / kQuad;
  const int channel = step.quad * kQuad + blockIdx.x % kQuad;
  if (out_channel >= strips.channels || channel >= strips.channels) return nullptr;
  return arguments.filter + (out_channel * strips.channels + channel) * strips.taps * strips.taps;
}

__device__ __forceinline__ void load_column(const float* plane, int taps, float* column) {
  const int x = threadIdx.x % 32;
  const float* source = plane + x;
  if (plane != nullptr && taps == kBandWidth) {  // spares the mixing warps a hundred issue slots
#pragma unroll
    for (int y = 0; y < kSpectrumRows; ++y) column[y] = __ldcs(source + y * kBandWidth);
    return;
  }
  const int length = plane != nullptr && x < taps ? taps : 0;
#pragma unroll
  for (int y = 0; y < kSpectrumRows; ++y) {
    const float* place = advance(source, taps);
    column[y] = y < length ? __ldcs(place) : 0;
  }
}

__device__ __forceinline__ void transform_plane(const MixArguments& arguments, int index) {
  const Strips& strips = arguments.strips;
  const int lane = threadIdx.x % 32;
  const Step step = step_at(index, strips.quads);
  const float* plane = plane_at(arguments, step);
  float column[kSpectrumRows];
  load_column(plane, strips.taps, column);
  const float* next = plane_at(arguments, step_at(index + kFeedingWarps, strips.quads));
  if (next != nullptr && lane < strips.taps) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(next + lane * strips.taps));
  }

  // The filter takes on the unit that the input shed, and what the tensor cores will lose.
  const int channel = min(step.quad * kQuad + blockIdx.x % kQuad, strips.channels - 1);
  const float scale = unit_of(arguments.peaks, channel) * fmaf(kLossPerStep, step.remaining, 1);
  float bound = 0;
#pragma unroll
  for (float& weight : column) {
    weight *= scale;
    bound += fabsf(weight);
  }
  bound = 32 * __uint_as_float(__reduce_max_sync(~0u, __float_as_uint(bound)));

  FilterRow* rows = arguments.ring + index % kRingSteps * kSpectrumRows * kMixBlocks + blockIdx.x;
  rows[lane * kMixBlocks].bound = {bound, 0, 0, 0};
  store_quarter<0>(column, rows);
  store_quarter<1>(column, rows);
  store_quarter<2>(column, rows);
  store_quarter<3>(column, rows);
  __syncwarp();
  if (lane == 0) {
    asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(arguments.planes_ready + index)
                 : "memory");
  }
}

__device__ __forceinline__ void fetch_stage(const MixArguments& arguments, int index,
                                            MixStripsMemory& memory, int slot) {
  const Strips& strips = arguments.strips;
  MixStage& stage = memory.stages[slot];
  Barrier& filled = memory.filled[slot];
  const int half_rows = strips.count * kQuad;
  const int share = half_rows / kClusterBlocks;
  const int first = blockIdx.x % kClusterBlocks * share;
  const int quad = step_at(index, strips.quads).quad;
  const HalfRow* input =
      arguments.input +
      ((block_half() * kSpectrumRows + block_row()) * strips.quads + quad) * half_rows;
  const FilterRow* rows =
      arguments.ring + (index % kRingSteps * kSpectrumRows + block_row()) * kMixBlocks;

  wait_until([&] { return memory.emptied[slot].has_passed(index / kFeedingWarps - 1); });
  filled.arrive_expecting(half_rows * sizeof(HalfRow) + sizeof(stage.filter));
  copy_to_cluster<kClusterBlocks>(stage.input + first, input + first, share * sizeof(HalfRow),
                                  filled);
  wait_until([&] {
    unsigned ready;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];"
                 : "=r"(ready)
                 : "l"(arguments.planes_ready + index)
                 : "memory");
    return ready == kMixBlocks;
  });
  order_bulk_copies();
  copy_in_bulk(stage.filter, rows + block_first_output() * kQuad, sizeof(stage.filter), filled);
}

__device__ __forceinline__ void feed(const MixArguments& arguments, MixStripsMemory& memory,
                                     int slot) {
  for (int index = slot - kLead; index < arguments.steps; index += kFeedingWarps) {
    if (index >= 0 && threadIdx.x % 32 == 0) fetch_stage(arguments, index, memory, slot);
    __syncwarp();
    if (index + kLead < arguments.steps) transform_plane(arguments, index + kLead);
  }
}

// Adds conj(weight) * input to sums, which are the real parts for two strips and then the imaginary
// parts. The input comes split into halves, and the product of the two remainders is left out.
__device__ __forceinline__ void multiply_add(float4& sums, float2 weight, uint32_t input_high,
                                             uint32_t input_low) {
  const uint32_t high = pack_halves(weight.x, weight.y);
  const float2 low = remainder_of(weight, high);
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%6, %7}, {%8}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(pack_halves(low.x, low.y)), "r"(pack_halves(-low.y, low.x)), "r"(high),
        "r"(pack_halves(-weight.y, weight.x)), "r"(input_high), "r"(input_low));
}

// The sums of one output channel are kept in a unit that puts its weights below 2^15. It grows when
// larger ones turn up.
__device__ __forceinline__ void fit_scale(float bound, float& scale, float4 (&sums)[kBandWidth]) {
  constexpr float kLimit = 1 << 15;
  if (!__any_sync(~0u, bound * scale > kLimit)) return;
  bound = fmaxf(bound, __shfl_xor_sync(~0u, bound, 1));
  bound = fmaxf(bound, __shfl_xor_sync(~0u, bound, 2));
  const float smaller = fminf(scale, kLimit / 4 * invert_power_of_two(power_of_two_below(bound)));
  const float change = smaller * invert_power_of_two(scale);
  scale = smaller;
#pragma unroll
  for (float4& sum : sums) sum = {sum.x * change, sum.y * change, sum.z * change, sum.w * change};
}

// A thread holds whole bands, which go through shared memory to be stored as whole cache lines.
__device__ __forceinline__ void store_sums(const MixArguments& arguments,
                                           const float4 (&sums)[kBandWidth], float unit,
                                           int first_output, int band,
                                           float4 (*staging)[kStagedPairs + 1]) {
  constexpr int kStripPairs = kSpectrumRows * kBands * kBandPairs;
  const Strips& strips = arguments.strips;
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int round = 0; round < 4; ++round) {
    const int parity = round / 2;
    const int first_pair = round % 2 * kStagedPairs;
#pragma unroll
    for (int i = 0; i < kStagedPairs; ++i) {
      const float4 a = sums[2 * (first_pair + i)];
      const float4 b = sums[2 * (first_pair + i) + 1];
      const float4 pair = parity == 0 ? float4{a.x, a.z, b.x, b.z} : float4{a.y, a.w, b.y, b.w};
      staging[lane][i] = {pair.x * unit, pair.y * unit, pair.z * unit, pair.w * unit};
    }
    __syncwarp();
    const int strip = lane / kStagedPairs * 2 + parity;
    float4* target = arguments.output + (first_output * strips.count + strip) * kStripPairs +
                     (block_row() * kBands + band) * kBandPairs + first_pair + lane % kStagedPairs;
#pragma unroll
    for (int o = 0; o < 8; ++o) {
      float4* place = advance(target, strips.count * kStripPairs);
      const float4 pair = staging[o * 4 + lane / kStagedPairs][lane % kStagedPairs];
      if (strip < strips.count) *place = pair;
    }
    __syncwarp();
  }
}

__device__ __forceinline__ void mix(const MixArguments& arguments, MixStripsMemory& memory,
                                    int warp) {
  constexpr float kLargestScale = 0x1p120f;
  constexpr float kRestoreScale = 1.0f / (kSpectrumRows * kStripWidth);
  const int lane = threadIdx.x % 32;
  const int band = block_half() * (kBands / 2) + warp % 4;
  const int plane = warp / 4 * 32 + lane;
  int first_output = block_first_output() + warp / 4 * 8;
  for (unsigned index = 0; index < arguments.steps; first_output += kStepOutputs) {
    float4 sums[kBandWidth] = {};
    float scale = kLargestScale;
#pragma unroll 1
    for (const unsigned end = index + arguments.strips.quads; index < end; ++index) {
      const int slot = index % kFeedingWarps;
      while (!memory.filled[slot].has_passed(index / kFeedingWarps)) continue;
      const FilterRow& row = memory.stages[slot].filter[plane];
      // The tensor cores take eight strips. The sums of those that do not exist are never stored.
      const uint4* input = reinterpret_cast<const uint4*>(memory.stages + slot) +
                           lane * (kHalfRowPairs + 1) + warp % 4 * kBandPairs;
      fit_scale(row.bound.x, scale, sums);
      transform_band(row.pairs, band, scale, [&](int pair, float2 first, float2 second) {
        const uint4 halves = input[pair];
        multiply_add(sums[2 * pair], first, halves.x, halves.y);
        multiply_add(sums[2 * pair + 1], second, halves.z, halves.w);
      });
      __syncwarp();
      if (lane < kClusterBlocks) memory.emptied[slot].arrive_in_block(lane);
    }
    store_sums(arguments, sums, kRestoreScale * invert_power_of_two(scale), first_output, band,
               memory.staging[warp]);
  }
}

__global__ void __launch_bounds__(kMixThreads, 1) mix_strips(const MixArguments arguments) {
  extern __shared__ MixStripsMemory mix_strips_memory[];
  MixStripsMemory& memory = *mix_strips_memory;
  if (threadIdx.x < kFeedingWarps) {
    memory.filled[threadIdx.x].init(1);
    memory.emptied[threadIdx.x].init(kMixingWarps * kClusterBlocks);
  }
  sync_cluster();
  const int warp = warp_index();
  if (warp < kMixingWarps) {
    take_registers<kMixingRegisters>();
    mix(arguments, memory, warp);
  } else {
    give_up_registers<3 * kLaunchRegisters - 2 * kMixingRegisters>();
    feed(arguments, memory, warp - kMixingWarps);
  }
  sync_cluster();  // the other block may still arrive at this one's barriers
}

#else

__global__ void __launch_bounds__(32) mix_strips(const MixArguments) {}

#endif
