// cuDNN in true f32.
#include "../../shared/cudnn_convolution.cuh"

static DnnConvolution* convolution;

extern "C" void prepare(const real* input, const real* filter, const real* bias, real* output,
                        int64_t batch, int64_t in_channels, int64_t height, int64_t width,
                        int64_t out_channels, int64_t taps, void*, cudaStream_t stream) {
  open_dnn(stream);
  convolution = new DnnConvolution({batch, in_channels, height, width, out_channels, taps, taps},
                                   {input, filter, output, bias}, stream);
}

extern "C" void release() {
  delete convolution;
  close_dnn();
}

extern "C" void run(const real*, const real*, const real*, real*, int64_t, int64_t, int64_t,
                    int64_t, int64_t, int64_t, void*, cudaStream_t) {
  convolution->enqueue();
}
