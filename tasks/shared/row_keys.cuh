// For CUB's algorithms by key: the row of each element, computed so that it costs no traffic.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

struct RowOfElement {
  uint32_t cols;

  __host__ __device__ uint32_t operator()(uint32_t element) const { return element / cols; }
};

// For fewer than 2^32 elements.
inline auto row_keys(int64_t cols) {
  return thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0),
                                         RowOfElement{static_cast<uint32_t>(cols)});
}
