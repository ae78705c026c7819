// For a vendor.cu: out[i] = operation(inputs[i]...) by CUB's DeviceTransform.
#pragma once

// Unused, and a fifth of the time to compile.
#define CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVFP8_SUPPORT

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_transform.cuh>

// An input whose element i is i.
inline thrust::counting_iterator<uint32_t> positions() {
  return thrust::make_counting_iterator(0u);
}

// `count` is below 2^31, which lets CUB use 32-bit offsets.
template <typename Operation, typename Out, typename... In>
void cub_map(Operation operation, int count, cudaStream_t stream, Out* out, In... inputs) {
  cub::DeviceTransform::Transform(cuda::std::make_tuple(inputs...), out, count, operation, stream);
}
