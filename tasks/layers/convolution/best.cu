// Model-written. Winograd's method for 3 x 3 filters, with the input's and the output's transforms
// inside the kernel that multiplies. A tiny layer gives each output a warp.
#include "../../shared/convolution_layer.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t in_channels, int64_t, int64_t,
                                  int64_t out_channels, int64_t) {
  return winograd_bytes(in_channels, out_channels);
}

extern "C" void run(const real* input, const real* filter, const real* bias, real* output,
                    int64_t batch, int64_t in_channels, int64_t height, int64_t width,
                    int64_t out_channels, int64_t taps, void* workspace, cudaStream_t stream) {
  const LayerShape shape(LayerKind::kPlain, batch, in_channels, height, width, out_channels, taps,
                         taps);
  convolve({input, filter, bias, output}, shape, workspace, stream);
}
