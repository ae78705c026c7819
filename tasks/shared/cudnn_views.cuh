// For a vendor.cu that moves data by having cuDNN copy one strided view into another.
#pragma once

#include <array>

#include "cudnn.cuh"

// The description lasts until close_dnn.
inline cudnnTensorDescriptor_t describe_view(std::array<int64_t, 4> sizes,
                                             std::array<int64_t, 4> strides) {
  cudnnTensorDescriptor_t& tensor = dnn_tensors.emplace_back();
  cudnnCreateTensorDescriptor(&tensor);
  cudnnSetTensor4dDescriptorEx(tensor, kDnnType, sizes[0], sizes[1], sizes[2], sizes[3], strides[0],
                               strides[1], strides[2], strides[3]);
  return tensor;
}

inline void copy_view(cudnnTensorDescriptor_t from_view, const real* from,
                      cudnnTensorDescriptor_t to_view, real* to) {
  const float one = 1;
  const float zero = 0;
  cudnnTransformTensor(dnn, &one, from_view, from, &zero, to_view, to);
}
