// cuDNN's transform from NCHW to NHWC.
#include "../../shared/cudnn_views.cuh"

static cudnnTensorDescriptor_t x_view, y_view;

extern "C" void prepare(const real*, real*, int64_t batch, int64_t channels, int64_t height,
                        int64_t width, void*, cudaStream_t stream) {
  open_dnn(stream);
  x_view = describe_nchw(batch, channels, height, width);
  y_view = describe_view({batch, channels, height, width},
                         {height * width * channels, 1, width * channels, channels});
}

extern "C" void release() { close_dnn(); }

extern "C" void run(const real* x, real* y, int64_t, int64_t, int64_t, int64_t, void*,
                    cudaStream_t) {
  copy_view(x_view, x, y_view, y);
}
