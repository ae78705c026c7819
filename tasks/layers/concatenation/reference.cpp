#include <hone/for_each.h>

extern "C" void reference(const real* a, const real* b, real* y, int64_t outer, int64_t a_length,
                          int64_t b_length, int64_t inner) {
  const int64_t a_cols = a_length * inner;
  const int64_t b_cols = b_length * inner;
  hone::for_each(outer * (a_cols + b_cols), [=] HONE_ANYWHERE(int64_t i) {
    const int64_t row = i / (a_cols + b_cols);
    const int64_t col = i % (a_cols + b_cols);
    y[i] = col < a_cols ? a[row * a_cols + col] : b[row * b_cols + col - a_cols];
  });
}
