// cuDNN's max pooling, with each row as an image one pixel high.
#include "../../shared/cudnn.cuh"

static cudnnTensorDescriptor_t x_layout;
static cudnnTensorDescriptor_t y_layout;
static cudnnPoolingDescriptor_t pooling;

extern "C" void prepare(const real*, real*, int64_t rows, int64_t cols, int64_t window, void*,
                        cudaStream_t stream) {
  open_dnn(stream);
  x_layout = describe_nchw(rows, 1, 1, cols);
  y_layout = describe_nchw(rows, 1, 1, cols / window);
  cudnnCreatePoolingDescriptor(&pooling);
  cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_MAX, CUDNN_NOT_PROPAGATE_NAN, 1, window, 0, 0,
                              1, window);
}

extern "C" void release() {
  cudnnDestroyPoolingDescriptor(pooling);
  close_dnn();
}

extern "C" void run(const real* x, real* y, int64_t, int64_t, int64_t, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnPoolingForward(dnn, pooling, &one, x_layout, x, &zero, y_layout, y);
}
