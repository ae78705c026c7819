#include <hone/for_each.h>

extern "C" void reference(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  hone::for_each(m * n, [=] HONE_ANYWHERE(int64_t index) {
    const int64_t row = index / n;
    const int64_t col = index % n;
    real sum = 0;
    for (int64_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
    c[index] = sum;
  });
}
