// A whole vendor.cu: cuDNN's softmax of each row, in the form that subtracts the largest value.
#pragma once

#include "cudnn.cuh"

static cudnnTensorDescriptor_t layout;

extern "C" void prepare(const real*, real*, int64_t rows, int64_t cols, void*,
                        cudaStream_t stream) {
  open_dnn(stream);
  layout = describe_nchw(rows, cols, 1, 1);
}

extern "C" void release() { close_dnn(); }

extern "C" void run(const real* x, real* y, int64_t, int64_t, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnSoftmaxForward(dnn, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &one, layout, x,
                      &zero, layout, y);
}
