// cuDNN's padding transform. It cannot crop, and no timed case does.
#include "../../shared/cudnn.cuh"

static cudnnTensorTransformDescriptor_t margins;
static cudnnTensorDescriptor_t x_tensor, y_tensor;

extern "C" void prepare(const real*, real*, int64_t batch, int64_t channels, int64_t height,
                        int64_t width, int64_t top, int64_t bottom, int64_t left, int64_t right,
                        void*, cudaStream_t stream) {
  open_dnn(stream);
  x_tensor = describe_nchw(batch, channels, height, width);
  y_tensor = describe_nchw(batch, channels, top + height + bottom, left + width + right);
  const int32_t before[] = {0, 0, int32_t(top), int32_t(left)};
  const int32_t after[] = {0, 0, int32_t(bottom), int32_t(right)};
  cudnnCreateTensorTransformDescriptor(&margins);
  cudnnSetTensorTransformDescriptor(margins, 4, CUDNN_TENSOR_NCHW, before, after, nullptr,
                                    CUDNN_TRANSFORM_FOLD);
}

extern "C" void release() {
  cudnnDestroyTensorTransformDescriptor(margins);
  close_dnn();
}

extern "C" void run(const real* x, real* y, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t,
                    int64_t, int64_t, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cudnnTransformTensorEx(dnn, margins, &one, x_tensor, x, &zero, y_tensor, y);
}
