// Model-written, for compute capability 8.0 and later. docs/results.md has its times.
//
// Convolution by overlap-save Fourier transforms: with 32 taps that is over a hundred times less
// arithmetic than the direct sum. It takes the first of three methods that suits the shape and the
// card: strips, tiles, or the direct sum. As with any Fourier method, a NaN or an infinity in the
// input spoils results far from it.
#include <algorithm>

#include "fft/strip_method.cuh"
#include "fft/tile_method.cuh"

constexpr int kDirectThreads = 256;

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

// The rates are rough, and only choose the method.
static bool beats_direct_sum(const TilePlan& plan, int batch) {
  constexpr double kTermsPerMicrosecond = 2e6;
  constexpr double kBytesPerMicrosecond = 2.5e6;
  const Tiling& tiling = plan.tiling;
  // Too few outputs to fill the device take as long as enough would.
  const double outputs = std::max(batch * tiling.channels * tiling.side * tiling.side, 1 << 15);
  const double terms = outputs * tiling.channels * tiling.taps * tiling.taps;
  return 2 * plan.bytes() / kBytesPerMicrosecond <= terms / kTermsPerMicrosecond;
}

// Enough for any card.
extern "C" size_t workspace_bytes(int64_t size, int64_t taps, int64_t channels, int64_t batch) {
  const auto strips = plan_strips(size, taps, channels, batch);
  const TilePlan tiles = plan_tiles(size, taps, channels, batch);
  return std::max(strips ? strips->bytes() : 0, beats_direct_sum(tiles, batch) ? tiles.bytes() : 0);
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t size, int64_t taps,
                    int64_t channels, int64_t batch, void* workspace, cudaStream_t stream) {
  const auto strips = plan_strips(size, taps, channels, batch);
  if (strips && convolve_strips(*strips, input, filter, output, workspace, stream)) return;
  const TilePlan tiles = plan_tiles(size, taps, channels, batch);
  if (beats_direct_sum(tiles, batch) &&
      convolve_tiles(tiles, input, filter, output, workspace, stream)) {
    return;
  }
  const int outputs = batch * channels * (size - taps + 1) * (size - taps + 1);
  sum_directly<<<divide_up(outputs, kDirectThreads), kDirectThreads, 0, stream>>>(
      input, filter, output, size, taps, channels, outputs);
}
