// cuDNN's pooling.
#include "../../shared/cudnn.cuh"

static cudnnPoolingDescriptor_t pooling;
static cudnnTensorDescriptor_t input_layout;
static cudnnTensorDescriptor_t output_layout;

extern "C" void prepare(const real*, real*, int64_t batch, int64_t channels, int64_t height,
                        int64_t width, int64_t window, int64_t stride, int64_t padding, void*,
                        cudaStream_t stream) {
  open_dnn(stream);
  input_layout = describe_nchw(batch, channels, height, width);
  output_layout = describe_nchw(batch, channels, (height + 2 * padding - window) / stride + 1,
                                (width + 2 * padding - window) / stride + 1);
  cudnnCreatePoolingDescriptor(&pooling);
  cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_NOT_PROPAGATE_NAN, window, window,
                              padding, padding, stride, stride);
}

extern "C" void release() {
  cudnnDestroyPoolingDescriptor(pooling);
  close_dnn();
}

extern "C" void run(const real* input, real* output, int64_t, int64_t, int64_t, int64_t, int64_t,
                    int64_t, int64_t, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnPoolingForward(dnn, pooling, &one, input_layout, input, &zero, output_layout, output);
}
