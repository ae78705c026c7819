// For a reference: c[m][n] = a[m][k] b[k][n].
#pragma once

#include <hone/for_each.h>

inline void reference_product(const real* a, const real* b, real* c, int64_t m, int64_t n,
                              int64_t k) {
  hone::for_each(m * n, [=] HONE_ANYWHERE(int64_t index) {
    const int64_t row = index / n;
    const int64_t column = index % n;
    real sum = 0;
    for (int64_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
    c[index] = sum;
  });
}
