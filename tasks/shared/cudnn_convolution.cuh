// A convolution with a stride of 1 through the fastest of cuDNN's forward algorithms, which is
// found by timing each one. For a vendor.cu, between open_dnn and close_dnn.
#pragma once

#include <cmath>

#include "cudnn.cuh"

class DnnConvolution {
 public:
  struct Problem {
    int64_t batch, in_channels, height, width;
    int64_t out_channels, filter_height, filter_width;
    int64_t padding_y = 0, padding_x = 0;
    cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
    cudnnMathType_t math = CUDNN_FMA_MATH;  // which rules out TF32
  };

  struct Arrays {
    const real* input;
    const real* filter;
    real* output;
    const real* bias = nullptr;
  };

  DnnConvolution(const Problem& problem, const Arrays& arrays, cudaStream_t stream)
      : arrays_(arrays) {
    describe(problem);
    // cuDNN's own search may also try its default math, which is TF32.
    Method fastest = {};
    float fastest_ms = INFINITY;
    const auto consider = [&](Method method) {
      const float elapsed_ms = select(method) ? time_ms(stream) : INFINITY;
      if (elapsed_ms >= fastest_ms) return;
      fastest = method;
      fastest_ms = elapsed_ms;
    };
    for (int index = 0; index < CUDNN_CONVOLUTION_FWD_ALGO_COUNT; ++index) {
      const auto algorithm = static_cast<cudnnConvolutionFwdAlgo_t>(index);
      // Winograd's method on large tiles loses about a digit, which f32's tolerance does not allow.
      if (algorithm != CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED) consider({algorithm, false});
    }
    // No other algorithm can add a bias without an activation.
    if (arrays.bias) consider({CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, true});
    select(fastest);
  }

  DnnConvolution(const DnnConvolution&) = delete;

  ~DnnConvolution() {
    cudaFree(scratch_);
    cudnnDestroyActivationDescriptor(identity_);
    cudnnDestroyConvolutionDescriptor(convolution_);
    cudnnDestroyFilterDescriptor(filter_);
  }

  // False if cuDNN refuses.
  bool enqueue() const {
    const float one = 1;
    const float zero = 0;
    const auto [input, filter, output, bias] = arrays_;
    if (method_.fuses_bias) {
      return cudnnConvolutionBiasActivationForward(
                 dnn, &one, input_, input, filter_, filter, convolution_, method_.algorithm,
                 scratch_, scratch_bytes_, &zero, output_, output, bias_, bias, identity_, output_,
                 output) == CUDNN_STATUS_SUCCESS;
    }
    if (cudnnConvolutionForward(dnn, &one, input_, input, filter_, filter, convolution_,
                                method_.algorithm, scratch_, scratch_bytes_, &zero, output_,
                                output) != CUDNN_STATUS_SUCCESS) {
      return false;
    }
    return !bias ||
           cudnnAddTensor(dnn, &one, bias_, bias, &one, output_, output) == CUDNN_STATUS_SUCCESS;
  }

 private:
  struct Method {
    cudnnConvolutionFwdAlgo_t algorithm;
    bool fuses_bias;
  };

  void describe(const Problem& problem) {
    input_ = describe_nchw(problem.batch, problem.in_channels, problem.height, problem.width);
    output_ = describe_nchw(problem.batch, problem.out_channels,
                            problem.height + 2 * problem.padding_y - problem.filter_height + 1,
                            problem.width + 2 * problem.padding_x - problem.filter_width + 1);
    bias_ = describe_nchw(1, problem.out_channels, 1, 1);
    cudnnCreateFilterDescriptor(&filter_);
    cudnnSetFilter4dDescriptor(filter_, kDnnType, CUDNN_TENSOR_NCHW, problem.out_channels,
                               problem.in_channels, problem.filter_height, problem.filter_width);
    cudnnCreateConvolutionDescriptor(&convolution_);
    cudnnSetConvolution2dDescriptor(convolution_, problem.padding_y, problem.padding_x, 1, 1, 1, 1,
                                    problem.mode, CUDNN_DATA_FLOAT);
    cudnnSetConvolutionMathType(convolution_, problem.math);
    cudnnCreateActivationDescriptor(&identity_);
    cudnnSetActivationDescriptor(identity_, CUDNN_ACTIVATION_IDENTITY, CUDNN_NOT_PROPAGATE_NAN, 0);
  }

  // False if the algorithm does not take this shape, or its scratch memory does not fit.
  bool select(Method method) {
    method_ = method;
    cudaFree(scratch_);
    scratch_ = nullptr;
    if (cudnnGetConvolutionForwardWorkspaceSize(dnn, input_, filter_, convolution_, output_,
                                                method.algorithm,
                                                &scratch_bytes_) != CUDNN_STATUS_SUCCESS) {
      return false;
    }
    if (cudaMalloc(&scratch_, scratch_bytes_) == cudaSuccess) return true;
    cudaGetLastError();
    return false;
  }

  // Of the second call, since the first loads the kernels. Infinite if cuDNN refuses.
  float time_ms(cudaStream_t stream) const {
    if (!enqueue()) return INFINITY;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start, stream);
    enqueue();
    cudaEventRecord(stop, stream);
    cudaEventSynchronize(stop);
    float elapsed_ms = INFINITY;
    cudaEventElapsedTime(&elapsed_ms, start, stop);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return elapsed_ms;
  }

  Arrays arrays_;
  cudnnTensorDescriptor_t input_, output_, bias_;
  cudnnFilterDescriptor_t filter_;
  cudnnConvolutionDescriptor_t convolution_;
  cudnnActivationDescriptor_t identity_;
  Method method_;
  // Allocated here, since its size is known only once the algorithm is.
  void* scratch_ = nullptr;
  size_t scratch_bytes_ = 0;
};
