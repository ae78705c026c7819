// Model-written. A convolution of the padded input by the mirrored filter, by Winograd's method for
// 3 x 3 filters. A tiny layer gives each output a warp.
#include "../../shared/convolution_layer.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t in_channels, int64_t, int64_t,
                                  int64_t out_channels, int64_t, int64_t) {
  return winograd_bytes(in_channels, out_channels);
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t batch,
                    int64_t in_channels, int64_t height, int64_t width, int64_t out_channels,
                    int64_t filter_height, int64_t filter_width, void* workspace,
                    cudaStream_t stream) {
  const LayerShape shape(LayerKind::kTransposed, batch, in_channels, height, width, out_channels,
                         filter_height, filter_width);
  convolve({input, filter, nullptr, output}, shape, workspace, stream);
}
