// For a vendor.cu, which calls these from `prepare` and `release`.
#pragma once

#include <cudnn.h>

#include <vector>

constexpr cudnnDataType_t kDnnType = sizeof(real) == 4 ? CUDNN_DATA_FLOAT : CUDNN_DATA_BFLOAT16;

inline cudnnHandle_t dnn;
inline std::vector<cudnnTensorDescriptor_t> dnn_tensors;

inline void open_dnn(cudaStream_t stream) {
  cudnnCreate(&dnn);
  cudnnSetStream(dnn, stream);
}

// A dense tensor of `real`, whose description lasts until close_dnn.
inline cudnnTensorDescriptor_t describe_nchw(int64_t n, int64_t c, int64_t h, int64_t w) {
  cudnnTensorDescriptor_t& tensor = dnn_tensors.emplace_back();
  cudnnCreateTensorDescriptor(&tensor);
  cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, kDnnType, n, c, h, w);
  return tensor;
}

inline void close_dnn() {
  for (cudnnTensorDescriptor_t tensor : dnn_tensors) cudnnDestroyTensorDescriptor(tensor);
  dnn_tensors.clear();
  cudnnDestroy(dnn);
}
