#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t /*rows*/, int64_t cols, int64_t top,
                          int64_t left, int64_t out_rows, int64_t out_cols, int64_t row_step,
                          int64_t col_step) {
  hone::for_each(out_rows * out_cols, [=] HONE_ANYWHERE(int64_t i) {
    y[i] = x[(top + i / out_cols * row_step) * cols + left + i % out_cols * col_step];
  });
}
