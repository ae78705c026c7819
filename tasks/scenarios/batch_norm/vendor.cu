// cuDNN's persistent batch norm for channels-last images, with the rows as one image's pixels.
#include "../../shared/cudnn.cuh"

constexpr cudnnBatchNormMode_t kMode = CUDNN_BATCHNORM_SPATIAL_PERSISTENT;
constexpr cudnnBatchNormOps_t kNormAlone = CUDNN_BATCHNORM_OPS_BN;

static cudnnTensorDescriptor_t layout;
static cudnnTensorDescriptor_t channel_layout;
static float* statistics;  // the running and the saved, two of each for every column
static void* scratch;
static void* reserve;
static size_t scratch_bytes;
static size_t reserve_bytes;

extern "C" void prepare(const real*, const float*, const float*, real*, int64_t rows, int64_t cols,
                        void*, cudaStream_t stream) {
  open_dnn(stream);
  cudnnCreateTensorDescriptor(&layout);
  cudnnSetTensor4dDescriptor(layout, CUDNN_TENSOR_NHWC, kDnnType, 1, cols, rows, 1);
  cudnnCreateTensorDescriptor(&channel_layout);
  cudnnDeriveBNTensorDescriptor(channel_layout, layout, kMode);
  cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
      dnn, kMode, kNormAlone, layout, nullptr, layout, channel_layout, nullptr, &scratch_bytes);
  cudnnGetBatchNormalizationTrainingExReserveSpaceSize(dnn, kMode, kNormAlone, nullptr, layout,
                                                       &reserve_bytes);
  cudaMalloc(&scratch, scratch_bytes);
  cudaMalloc(&reserve, reserve_bytes);
  cudaMalloc(&statistics, 4 * cols * sizeof(float));
  cudaMemsetAsync(statistics, 0, 4 * cols * sizeof(float), stream);
}

extern "C" void release() {
  cudaFree(statistics);
  cudaFree(reserve);
  cudaFree(scratch);
  reserve = scratch = nullptr;
  cudnnDestroyTensorDescriptor(channel_layout);
  cudnnDestroyTensorDescriptor(layout);
  close_dnn();
}

extern "C" void run(const real* x, const float* weight, const float* bias, real* y, int64_t,
                    int64_t cols, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnBatchNormalizationForwardTrainingEx(
      dnn, kMode, kNormAlone, &one, &zero, layout, x, nullptr, nullptr, layout, y, channel_layout,
      weight, bias, /*exponentialAverageFactor=*/1, statistics, statistics + cols, /*epsilon=*/1e-5,
      statistics + 2 * cols, statistics + 3 * cols, nullptr, scratch, scratch_bytes, reserve,
      reserve_bytes);
}
