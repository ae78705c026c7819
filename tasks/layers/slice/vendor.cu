// cuDNN copies a strided view of x.
#include "../../shared/cudnn_views.cuh"

static cudnnTensorDescriptor_t window, y_view;

extern "C" void prepare(const real*, real*, int64_t, int64_t cols, int64_t, int64_t,
                        int64_t out_rows, int64_t out_cols, int64_t row_step, int64_t col_step,
                        void*, cudaStream_t stream) {
  open_dnn(stream);
  window = describe_matrix_view(out_rows, out_cols, row_step * cols, col_step);
  y_view = describe_nchw(1, 1, out_rows, out_cols);
}

extern "C" void release() { close_dnn(); }

extern "C" void run(const real* x, real* y, int64_t, int64_t cols, int64_t top, int64_t left,
                    int64_t, int64_t, int64_t, int64_t, void*, cudaStream_t) {
  copy_view(window, x + top * cols + left, y_view, y);
}
