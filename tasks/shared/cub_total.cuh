// For a vendor.cu that reduces a long vector with CUB, in f32.
#pragma once

// Unused, and a fifth of the time to compile.
#define CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVFP8_SUPPORT

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cub/device/device_reduce.cuh>

// CUB keeps one partial result for each of a few thousand blocks.
constexpr size_t kReduceBytes = 1 << 20;

struct ScaleResult {
  float scale;

  __host__ __device__ real operator()(float value) const { return value * scale; }
};

// An output iterator that multiplies what is written, which saves a launch.
inline auto scaled(real* result, double scale) {
  return thrust::make_transform_output_iterator(result, ScaleResult{static_cast<float>(scale)});
}

// *result = scale * (term(0) + ... + term(count - 1)).
template <typename Term>
void cub_total(real* result, int count, double scale, void* workspace, cudaStream_t stream,
               Term term) {
  size_t bytes = kReduceBytes;
  cub::DeviceReduce::TransformReduce(workspace, bytes, thrust::counting_iterator<int>(0),
                                     scaled(result, scale), count, cuda::std::plus<float>{}, term,
                                     0.0f, stream);
}
