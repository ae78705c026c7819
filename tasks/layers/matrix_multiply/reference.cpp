#include <hone/for_each.h>

extern "C" void reference(const real* a, const real* b, real* c, int64_t batch, int64_t m,
                          int64_t n, int64_t k, int64_t a_batched, int64_t b_batched) {
  hone::for_each(batch * m * n, [=] HONE_ANYWHERE(int64_t index) {
    const int64_t matrix = index / (m * n);
    const real* row = a + (a_batched * matrix * m + index / n % m) * k;
    const real* column = b + b_batched * matrix * k * n + index % n;
    real sum = 0;
    for (int64_t i = 0; i < k; ++i) sum += row[i] * column[i * n];
    c[index] = sum;
  });
}
