// A transpose with what makes a kernel hard to export: a launch configuration, overloads of CUDA's
// functions, C linkage, a late include, a workspace, and streams in its names. '''\n"""
// flags: --ftz=true
#include <iostream>

#define LAST_COPY(to, from, bytes, stream) \
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, (cudaStream_t)stream)

__device__ int2 min(int2 left, int2 right) {
  return make_int2(min(left.x, right.x), min(left.y, right.y));
}

#include <cuda_bf16.h>

__device__ real load_streaming(const real* from) { return *from * real(1.0F); }
__device__ real load_queueing(const real* from) { return ::load_streaming(from); }

extern "C" __global__ void transpose(const real* a, real* b, int rows, int cols) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int2 at = min(make_int2(i / cols, i % cols), make_int2(rows - 1, cols - 1));
  if (i < rows * cols) b[at.y * rows + at.x] = load_queueing(a + i);
}

extern "C" {
size_t workspace_bytes(int64_t rows, int64_t cols) { return rows * cols * sizeof(real); }

void run(const real* a, real* b, int64_t rows, int64_t cols, void* workspace, cudaStream_t stream) {
  cudaLaunchConfig_t config;
  config.gridDim = dim3((rows * cols + 255) / 256);
  config.blockDim = dim3(256);
  config.dynamicSmemBytes = 0;
  config.stream = stream;
  config.attrs = nullptr;
  config.numAttrs = 0;
  cudaLaunchKernelEx(&config, transpose, a, static_cast<real*>(workspace), int(rows), int(cols));
  LAST_COPY(b, workspace, workspace_bytes(rows, cols), stream);
}
}

#define rows 4
