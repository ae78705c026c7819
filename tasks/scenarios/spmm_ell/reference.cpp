#include <hone/for_each.h>

extern "C" void reference(const real* values, const int32_t* col_of, const real* b, real* c,
                          int64_t rows, int64_t /*cols*/, int64_t width, int64_t /*nnz*/,
                          int64_t n) {
  hone::for_each(rows * n, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t r = i / n;
    const int64_t j = i % n;
    real sum = 0;
    for (int64_t e = r * width; e < (r + 1) * width && col_of[e] >= 0; ++e) {
      sum += values[e] * b[col_of[e] * n + j];
    }
    c[i] = sum;
  });
}
