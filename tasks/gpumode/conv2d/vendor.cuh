// The task through cuDNN. The including file defines allowed_math(), which says whether TF32 may be
// used.
#pragma once

#include "../../shared/cudnn_convolution.cuh"

static cudnnMathType_t allowed_math();

static DnnConvolution* convolution;

extern "C" void prepare(const real* input, const real* filter, real* output, int64_t size,
                        int64_t taps, int64_t channels, int64_t batch, void*, cudaStream_t stream) {
  open_dnn(stream);
  DnnConvolution::Problem problem = {batch, channels, size, size, channels, taps, taps};
  problem.math = allowed_math();
  convolution = new DnnConvolution(problem, {input, filter, output}, stream);
}

extern "C" void release() {
  delete convolution;
  close_dnn();
}

extern "C" void run(const real*, const real*, real*, int64_t, int64_t, int64_t, int64_t, void*,
                    cudaStream_t) {
  convolution->enqueue();
}
