// Model-written. The tensor cores multiply the image by a band matrix for each row of the filter.
#include "../../shared/correlation_bf16.cuh"

extern "C" void run(const real* input, const real* filter, real* output, int64_t height,
                    int64_t width, int64_t filter_height, int64_t filter_width, void*,
                    cudaStream_t stream) {
  const auto shape = Correlation::of_image(height, width, filter_height, filter_width);
  correlate(input, filter, output, shape, stream);
}
