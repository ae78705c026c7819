// cuDNN in true f32. With a stride of 1 this is a forward convolution of the padded input by the
// mirrored filter, which takes the filter in the order that it has here.
#include "../../shared/cudnn_convolution.cuh"

static DnnConvolution* convolution;

extern "C" void prepare(const real* input, const real* filter, real* output, int64_t batch,
                        int64_t in_channels, int64_t height, int64_t width, int64_t out_channels,
                        int64_t filter_height, int64_t filter_width, void*, cudaStream_t stream) {
  open_dnn(stream);
  convolution =
      new DnnConvolution({batch, in_channels, height, width, out_channels, filter_height,
                          filter_width, filter_height - 1, filter_width - 1, CUDNN_CONVOLUTION},
                         {input, filter, output}, stream);
}

extern "C" void release() {
  delete convolution;
  close_dnn();
}

extern "C" void run(const real*, const real*, real*, int64_t, int64_t, int64_t, int64_t, int64_t,
                    int64_t, int64_t, void*, cudaStream_t) {
  convolution->enqueue();
}
