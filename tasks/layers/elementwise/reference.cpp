#include <hone/for_each.h>

extern "C" void reference(const real* a, const real* b, real* y, int64_t rows, int64_t cols,
                          int32_t a_has_rows, int32_t a_has_cols, int32_t b_has_rows,
                          int32_t b_has_cols) {
  hone::for_each(rows * cols, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t r = i / cols;
    const int64_t c = i % cols;
    const int64_t in_a = a_has_rows * r * (a_has_cols ? cols : 1) + a_has_cols * c;
    const int64_t in_b = b_has_rows * r * (b_has_cols ? cols : 1) + b_has_cols * c;
    y[i] = a[in_a] + b[in_b];
  });
}
