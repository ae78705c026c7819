// From Hopper on, a kernel may start while the one before it still runs, which hides its launch.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

__device__ __forceinline__ void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// After this, what that kernel wrote can be read.
__device__ __forceinline__ void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <typename... Parameters>
void launch_early(void (*kernel)(Parameters...), int blocks, int threads, size_t shared_bytes,
                  cudaStream_t stream, std::type_identity_t<Parameters>... arguments) {
  int device = 0;
  int major = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
  cudaLaunchAttribute early = {};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config = {dim3(blocks), dim3(threads), shared_bytes,
                                     stream,       &early,        major >= 9};
  cudaLaunchKernelEx(&config, kernel, arguments...);
}
