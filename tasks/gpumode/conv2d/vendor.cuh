// The task through the fastest of cuDNN's forward algorithms, which is found by timing each one.
// The including file defines allowed_math(), which says whether TF32 may be used.
#pragma once

#include <cudnn.h>

#include <cmath>

static cudnnMathType_t allowed_math();

static cudnnHandle_t handle;
static cudnnTensorDescriptor_t input_layout;
static cudnnTensorDescriptor_t output_layout;
static cudnnFilterDescriptor_t filter_layout;
static cudnnConvolutionDescriptor_t convolution;
static cudnnConvolutionFwdAlgo_t algorithm;
// Allocated here, since its size is known only once the algorithm is.
static void* scratch;
static size_t scratch_bytes;

// False if the algorithm does not take this shape, or its scratch memory does not fit.
static bool select_algorithm(int index) {
  algorithm = static_cast<cudnnConvolutionFwdAlgo_t>(index);
  cudaFree(scratch);
  scratch = nullptr;
  if (cudnnGetConvolutionForwardWorkspaceSize(handle, input_layout, filter_layout, convolution,
                                              output_layout, algorithm,
                                              &scratch_bytes) != CUDNN_STATUS_SUCCESS) {
    return false;
  }
  if (cudaMalloc(&scratch, scratch_bytes) == cudaSuccess) return true;
  cudaGetLastError();
  return false;
}

static bool convolve(const real* input, const real* filter, real* output) {
  const float one = 1;
  const float zero = 0;
  return cudnnConvolutionForward(handle, &one, input_layout, input, filter_layout, filter,
                                 convolution, algorithm, scratch, scratch_bytes, &zero,
                                 output_layout, output) == CUDNN_STATUS_SUCCESS;
}

// Of the second call, since the first loads the kernels. Infinite if cuDNN refuses.
static float convolution_ms(const real* input, const real* filter, real* output,
                            cudaStream_t stream) {
  if (!convolve(input, filter, output)) return INFINITY;
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start, stream);
  convolve(input, filter, output);
  cudaEventRecord(stop, stream);
  cudaEventSynchronize(stop);
  float elapsed_ms = INFINITY;
  cudaEventElapsedTime(&elapsed_ms, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  return elapsed_ms;
}

extern "C" void prepare(const real* input, const real* filter, real* output, int64_t size,
                        int64_t taps, int64_t channels, int64_t batch, void*, cudaStream_t stream) {
  const int side = size - taps + 1;
  cudnnCreate(&handle);
  cudnnSetStream(handle, stream);
  cudnnCreateTensorDescriptor(&input_layout);
  cudnnSetTensor4dDescriptor(input_layout, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, batch, channels,
                             size, size);
  cudnnCreateTensorDescriptor(&output_layout);
  cudnnSetTensor4dDescriptor(output_layout, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, batch, channels,
                             side, side);
  cudnnCreateFilterDescriptor(&filter_layout);
  cudnnSetFilter4dDescriptor(filter_layout, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, channels, channels,
                             taps, taps);
  cudnnCreateConvolutionDescriptor(&convolution);
  cudnnSetConvolution2dDescriptor(convolution, 0, 0, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION,
                                  CUDNN_DATA_FLOAT);
  cudnnSetConvolutionMathType(convolution, allowed_math());

  // cuDNN's own search may also try its default math, which is TF32.
  int fastest = 0;
  float fastest_ms = INFINITY;
  for (int index = 0; index < CUDNN_CONVOLUTION_FWD_ALGO_COUNT; ++index) {
    if (!select_algorithm(index)) continue;
    const float elapsed_ms = convolution_ms(input, filter, output, stream);
    if (elapsed_ms < fastest_ms) {
      fastest = index;
      fastest_ms = elapsed_ms;
    }
  }
  select_algorithm(fastest);
}

extern "C" void release() {
  cudaFree(scratch);
  scratch = nullptr;
  cudnnDestroyConvolutionDescriptor(convolution);
  cudnnDestroyFilterDescriptor(filter_layout);
  cudnnDestroyTensorDescriptor(output_layout);
  cudnnDestroyTensorDescriptor(input_layout);
  cudnnDestroy(handle);
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t, int64_t, int64_t,
                    int64_t, void*, cudaStream_t) {
  convolve(input, filter, output);
}
