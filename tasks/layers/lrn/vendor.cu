// cuDNN's normalisation across channels.
#include "../../shared/cudnn.cuh"

static cudnnTensorDescriptor_t layout;
static cudnnLRNDescriptor_t norm_settings;

extern "C" void prepare(const real*, real*, int64_t rows, int64_t cols, void*,
                        cudaStream_t stream) {
  open_dnn(stream);
  layout = describe_nchw(rows, cols, 1, 1);
  cudnnCreateLRNDescriptor(&norm_settings);
  cudnnSetLRNDescriptor(norm_settings, /*lrnN=*/5, /*lrnAlpha=*/1e-4, /*lrnBeta=*/0.75, /*lrnK=*/1);
}

extern "C" void release() {
  cudnnDestroyLRNDescriptor(norm_settings);
  close_dnn();
}

extern "C" void run(const real* x, real* y, int64_t, int64_t, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnLRNCrossChannelForward(dnn, norm_settings, CUDNN_LRN_CROSS_CHANNEL_DIM1, &one, layout, x,
                              &zero, layout, y);
}
