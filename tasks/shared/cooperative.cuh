// Launches whose blocks are all resident at once, so that they may wait for each other. A barrier
// across such a grid costs less than a second launch, and needs no cleared workspace.
#pragma once

#include <cooperative_groups.h>

#include <algorithm>
#include <type_traits>

#include "launch.cuh"

// No grid is larger, so a workspace can be sized without asking the device.
constexpr int kMostBlocks = 1024;

__device__ __forceinline__ void sync_grid() { cooperative_groups::this_grid().sync(); }

// Launches `wanted` blocks, or as many as fit.
template <typename... Parameters>
void launch_together(void (*kernel)(Parameters...), int64_t wanted, int threads, int shared_bytes,
                     cudaStream_t stream, std::type_identity_t<Parameters>... arguments) {
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  int each = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared_bytes);
  const int blocks = std::min<int64_t>({wanted, each * multiprocessors(), kMostBlocks});
  void* pointers[] = {&arguments...};
  cudaLaunchCooperativeKernel(kernel, blocks, threads, pointers, shared_bytes, stream);
}
