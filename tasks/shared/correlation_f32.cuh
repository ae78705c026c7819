// A correlation in f32: by Fourier transforms where there is much work and the filter is long, and
// otherwise by the direct sum.
#pragma once

#include "correlation_direct.cuh"
#include "correlation_fourier.cuh"

constexpr int kLeastFourierTaps = 96;

// Below this, the launch that transforms the filter costs more than the transforms save.
constexpr int64_t kLeastFourierTerms = 1 << 28;

inline void correlate(const float* input, const float* filter, float* output,
                      const Correlation& shape, void* workspace, cudaStream_t stream) {
  if (shape.taps >= kLeastFourierTaps &&
      int64_t{shape.out_count} * shape.taps >= kLeastFourierTerms) {
    correlate_by_transforms(input, filter, output, shape, workspace, stream);
  } else {
    correlate_directly(input, filter, output, shape, stream);
  }
}
