// For a large filter on Hopper: strips as wide as the image. There are so few that the filter's
// spectrum would be most of the traffic, so it is never stored.
//
//   find_peaks         each channel's largest value, which scales it into the range of f16
//   transform_strips   strips of input[c]    ->  their spectra, each value as two f16 parts
//   mix_strips         transforms the filter in registers, and multiplies by it
//   restore_strips     the output's spectra  ->  the rows of each strip that did not wrap round
#pragma once

#include <optional>

#include "launch.cuh"
#include "mix_strips.cuh"

struct StripPlan {
  Strips strips;
  int passes;

  int steps() const { return passes * strips.quads; }
  size_t half_rows() const {
    return size_t{2} * kSpectrumRows * strips.quads * kQuad * strips.count;
  }
  size_t output_pairs() const {
    return size_t{kSpectrumRows} * kBands * kBandPairs * passes * kStepOutputs * strips.count;
  }
  static constexpr size_t kRingRows = kRingSteps * kSpectrumRows * kMixBlocks;
  size_t bytes() const {
    return output_pairs() * sizeof(float4) + kRingRows * sizeof(FilterRow) +
           half_rows() * sizeof(HalfRow) + strips.channels * kPeakParts * sizeof(float) +
           steps() * sizeof(unsigned);
  }
};

inline std::optional<StripPlan> plan_strips(int size, int taps, int channels, int batch) {
  const int side = size - taps + 1;
  const int hop = kStripHeight - taps + 1;
  const int per_image = divide_up(side, hop);
  if (batch * per_image > kMaxStrips || taps <= 16 || channels < 8) return std::nullopt;
  return StripPlan{
      {size, taps, channels, side, hop, per_image, batch * per_image, divide_up(channels, kQuad)},
      divide_up(channels, kStepOutputs)};
}

// Hopper also runs code that was built for other cards, which the kernel's launch bound shows. And
// its blocks wait for each other, so all must be resident.
inline bool can_mix_strips(const cudaLaunchConfig_t& config) {
  cudaFuncAttributes attributes = {};
  cudaFuncGetAttributes(&attributes, mix_strips);
  if (attributes.maxThreadsPerBlock < kMixThreads) return false;
  cudaFuncSetAttribute(mix_strips, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       sizeof(MixStripsMemory));
  int clusters = 0;
  cudaOccupancyMaxActiveClusters(&clusters, mix_strips, &config);
  return clusters * kClusterBlocks >= kMixBlocks;
}

// False if the card cannot run it.
inline bool convolve_strips(const StripPlan& plan, const float* input, const float* filter,
                            float* output, void* workspace, cudaStream_t stream) {
  cudaLaunchAttribute attributes[2] = {};
  attributes[0].id = cudaLaunchAttributeClusterDimension;
  attributes[0].val.clusterDim = {kClusterBlocks, 1, 1};
  attributes[1].id = cudaLaunchAttributeCooperative;
  attributes[1].val.cooperative = 1;
  const cudaLaunchConfig_t mixing{kMixBlocks, kMixThreads, sizeof(MixStripsMemory),
                                  stream,     attributes,  2};
  if (!can_mix_strips(mixing)) return false;

  const Strips& strips = plan.strips;
  auto* mixed = static_cast<float4*>(workspace);
  auto* ring = reinterpret_cast<FilterRow*>(mixed + plan.output_pairs());
  auto* spectra = reinterpret_cast<HalfRow*>(ring + plan.kRingRows);
  auto* peaks = reinterpret_cast<float*>(spectra + plan.half_rows());
  auto* counters = reinterpret_cast<unsigned*>(peaks + strips.channels * kPeakParts);

  launch(find_peaks, dim3(kPeakParts, strips.channels), kPeakThreads, 0, stream, input, peaks,
         strips, counters, plan.steps());
  launch(transform_strips, dim3(strips.count, strips.quads * kQuad), kStripWidth,
         sizeof(StripMemory), stream, input, peaks, spectra, strips);
  cudaLaunchKernelEx(
      &mixing, mix_strips,
      MixArguments{filter, peaks, spectra, mixed, ring, counters, strips, plan.steps()});
  launch(restore_strips, dim3(strips.count, strips.channels), kStripWidth, sizeof(StripMemory),
         stream, mixed, output, strips);
  return true;
}
