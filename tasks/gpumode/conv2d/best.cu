// Convolution by overlap-save Fourier transforms, in four kernels:
//
//   transform_filter   filter[o][c][taps][taps]  ->  [frequency][o][c]
//   transform_input    tiles of input[c]         ->  [frequency][c][tile]
//   mix_channels       a complex matrix product at each frequency, on the tensor cores
//   restore_output     [frequency][o][tile]      ->  the part of each tile that did not wrap round
//
// With 32 taps and tiles of 64 that is 130 times less arithmetic than the direct sum, and memory
// sets the pace. Shapes too small to gain are summed directly. As with any Fourier method, a NaN or
// an infinity in the input spoils its whole tile.
#include <algorithm>
#include <optional>

#include "fft/mix_channels.cuh"
#include "fft/mix_strips.cuh"
#include "fft/transforms.cuh"

constexpr int kDirectThreads = 256;

// Rough rates, which only choose the method.
constexpr double kDirectTermsPerMicrosecond = 2e6;
constexpr double kBytesPerMicrosecond = 2.5e6;

__global__ void sum_directly(const float* __restrict__ input, const float* __restrict__ filter,
                             float* __restrict__ output, int size, int taps, int channels,
                             int outputs) {
  const int at = blockIdx.x * kDirectThreads + threadIdx.x;
  if (at >= outputs) return;
  const int side = size - taps + 1;
  const int plane = at / (side * side);
  const float* window =
      input + (plane / channels * channels * size + at / side % side) * size + at % side;
  const float* weights = filter + plane % channels * channels * taps * taps;
  float sum = 0;
  for (int c = 0; c < channels; ++c) {
    float channel_sum = 0;
    for (int i = 0; i < taps; ++i) {
      for (int j = 0; j < taps; ++j) {
        channel_sum += window[(c * size + i) * size + j] * weights[(c * taps + i) * taps + j];
      }
    }
    sum += channel_sum;
  }
  output[at] = sum;
}

constexpr int divide_up(int count, int unit) { return (count + unit - 1) / unit; }

struct Plan {
  int tile;
  int padded_channels;
  Tiling tiling;

  int frequencies() const { return tile * tile / 2; }
  unsigned filter_pieces() const { return padded_channels / kBundle * padded_channels; }
  unsigned image_pieces() const { return padded_channels / kBundle * tiling.tiles; }
  size_t values(unsigned pieces) const { return size_t{pieces} * kBundle * frequencies(); }
  size_t bytes() const { return values(filter_pieces() + 2 * image_pieces()) * sizeof(float2); }
};

static Plan plan_with_tile(int tile, int size, int taps, int channels, int batch) {
  const int side = size - taps + 1;
  const int hop = tile - taps + 1;
  const int across = divide_up(side, hop);
  return {tile,
          channels <= 64 ? 64 : 128,
          {size, taps, channels, side, hop, across, batch * across * across}};
}

// The plan that moves the fewest bytes, or none where the direct sum is quicker.
static std::optional<Plan> choose_plan(int size, int taps, int channels, int batch) {
  Plan plan = plan_with_tile(64, size, taps, channels, batch);
  if (taps <= 16) {
    const Plan small = plan_with_tile(32, size, taps, channels, batch);
    if (small.bytes() < plan.bytes()) plan = small;
  }
  const double terms_per_output = channels * taps * taps;
  // Too few outputs to fill the device take as long as enough would.
  const double outputs = std::max(batch * channels * plan.tiling.side * plan.tiling.side, 1 << 15);
  const double direct_us = outputs * terms_per_output / kDirectTermsPerMicrosecond;
  if (direct_us < 2 * plan.bytes() / kBytesPerMicrosecond) return std::nullopt;
  return plan;
}

template <typename... Parameters, typename... Arguments>
static void launch(void (*kernel)(Parameters...), dim3 grid, int threads, int shared_bytes,
                   cudaStream_t stream, Arguments... arguments) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  kernel<<<grid, threads, shared_bytes, stream>>>(arguments...);
}

static int count_multiprocessors() {
  int device = 0;
  int count = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device);
  return count;
}

template <int kTile, int kChannels>
static void convolve(const Plan& plan, const float* input, const float* filter, float* output,
                     float2* workspace, cudaStream_t stream) {
  constexpr int kBundles = kChannels / kBundle;
  constexpr int kThreads = kColumnValues<kTile>;
  const Tiling& tiling = plan.tiling;
  const FilterSpectra weights{workspace, plan.filter_pieces()};
  const InputSpectra images{weights.values + plan.values(weights.pieces), plan.image_pieces()};
  const OutputSpectra mixed{images.values + plan.values(images.pieces), plan.image_pieces()};
  const int jobs_per_frequency = divide_up(tiling.tiles, kJobTiles);
  const int resident_blocks = count_multiprocessors() * (128 / kChannels);

  launch(transform_filter<kTile>, dim3(kChannels, kBundles), kThreads,
         column_bytes<kTile>(kTile / 2), stream, filter, weights, tiling);
  launch(transform_input<kTile>, dim3(tiling.tiles, kBundles), 2 * kThreads,
         column_bytes<kTile>(kTile), stream, input, images, tiling);
  launch(mix_channels<kChannels>,
         dim3(std::max(1, resident_blocks / jobs_per_frequency), jobs_per_frequency),
         kChannels * kPieceThreads, sizeof(MixMemory<kChannels>), stream, weights, images, mixed,
         plan.frequencies(), tiling.tiles);
  launch(restore_output<kTile>, dim3(tiling.tiles, divide_up(tiling.channels, kBundle)), kThreads,
         column_bytes<kTile>(tiling.hop), stream, mixed, output, tiling);
}

constexpr bool kCooperative = false;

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

static std::optional<StripPlan> plan_strips(int size, int taps, int channels, int batch) {
  const int side = size - taps + 1;
  const int hop = kStripHeight - taps + 1;
  const int per_image = divide_up(side, hop);
  if (batch * per_image > kMaxStrips || taps <= 16 || channels < 8) return std::nullopt;
  return StripPlan{
      {size, taps, channels, side, hop, per_image, batch * per_image, divide_up(channels, kQuad)},
      divide_up(channels, kStepOutputs)};
}

static void convolve_strips(const StripPlan& plan, const float* input, const float* filter,
                            float* output, void* workspace, cudaStream_t stream) {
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
  cudaLaunchAttribute attributes[2] = {};
  attributes[0].id = cudaLaunchAttributeClusterDimension;
  attributes[0].val.clusterDim = {kClusterBlocks, 1, 1};
  attributes[1].id = cudaLaunchAttributeCooperative;
  attributes[1].val.cooperative = kCooperative;
  const cudaLaunchConfig_t config{kMixBlocks, kMixThreads, sizeof(MixStripsMemory),
                                  stream,     attributes,  2};
  cudaFuncSetAttribute(mix_strips, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       sizeof(MixStripsMemory));
  cudaLaunchKernelEx(
      &config, mix_strips,
      MixArguments{filter, peaks, spectra, mixed, ring, counters, strips, plan.steps()});
  launch(restore_strips, dim3(strips.count, strips.channels), kStripWidth, sizeof(StripMemory),
         stream, mixed, output, strips);
}

extern "C" size_t workspace_bytes(int64_t size, int64_t taps, int64_t channels, int64_t batch) {
  if (const auto plan = plan_strips(size, taps, channels, batch)) return plan->bytes();
  const std::optional<Plan> plan = choose_plan(size, taps, channels, batch);
  return plan ? plan->bytes() : 0;
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t size, int64_t taps,
                    int64_t channels, int64_t batch, void* workspace, cudaStream_t stream) {
  if (const auto plan = plan_strips(size, taps, channels, batch)) {
    return convolve_strips(*plan, input, filter, output, workspace, stream);
  }
  const std::optional<Plan> plan = choose_plan(size, taps, channels, batch);
  if (!plan) {
    const int outputs = batch * channels * (size - taps + 1) * (size - taps + 1);
    sum_directly<<<divide_up(outputs, kDirectThreads), kDirectThreads, 0, stream>>>(
        input, filter, output, size, taps, channels, outputs);
    return;
  }
  const bool few_channels = plan->padded_channels == 64;
  const auto method = plan->tile == 32 ? (few_channels ? convolve<32, 64> : convolve<32, 128>)
                                       : (few_channels ? convolve<64, 64> : convolve<64, 128>);
  method(*plan, input, filter, output, static_cast<float2*>(workspace), stream);
}
