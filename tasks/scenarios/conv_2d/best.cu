// Model-written. A warp correlates a tile of 64 x 64 by Fourier transforms in its registers. Little
// work, or a small filter, is summed directly.
#include "../../shared/correlation_f32.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t, int64_t, int64_t) { return kSpectrumBytes; }

extern "C" void run(const real* input, const real* filter, real* output, int64_t height,
                    int64_t width, int64_t filter_height, int64_t filter_width, void* workspace,
                    cudaStream_t stream) {
  const auto shape = Correlation::of_image(height, width, filter_height, filter_width);
  correlate(input, filter, output, shape, workspace, stream);
}
