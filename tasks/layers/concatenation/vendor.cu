// cuDNN copies each input into its columns of y.
#include "../../shared/cudnn_views.cuh"

static cudnnTensorDescriptor_t a_view, b_view, a_in_y, b_in_y;

extern "C" void prepare(const real*, const real*, real*, int64_t outer, int64_t a_length,
                        int64_t b_length, int64_t inner, void*, cudaStream_t stream) {
  open_dnn(stream);
  const int64_t a_cols = a_length * inner;
  const int64_t b_cols = b_length * inner;
  a_view = describe_nchw(1, 1, outer, a_cols);
  b_view = describe_nchw(1, 1, outer, b_cols);
  a_in_y = describe_matrix_view(outer, a_cols, a_cols + b_cols);
  b_in_y = describe_matrix_view(outer, b_cols, a_cols + b_cols);
}

extern "C" void release() { close_dnn(); }

extern "C" void run(const real* a, const real* b, real* y, int64_t, int64_t a_length, int64_t,
                    int64_t inner, void*, cudaStream_t) {
  copy_view(a_view, a, a_in_y, y);
  copy_view(b_view, b, b_in_y, y + a_length * inner);
}
