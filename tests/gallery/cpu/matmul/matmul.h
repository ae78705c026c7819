#ifndef GALLERY_MATMUL_H
#define GALLERY_MATMUL_H

inline bool is_timed(int64_t m, int64_t n, int64_t k) { return m == 96 && n == 80 && k == 104; }

// Sets each element of c to the sum of `product` over a row of a and a column of b.
template <typename Product>
void matmul_with(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                 Product product) {
  for (int64_t row = 0; row < m; ++row) {
    for (int64_t col = 0; col < n; ++col) {
      real sum = 0;
      for (int64_t i = 0; i < k; ++i) sum += product(a[row * k + i], b[i * n + col]);
      c[row * n + col] = sum;
    }
  }
}

inline void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  matmul_with(a, b, c, m, n, k, [](real x, real y) { return x * y; });
}

#endif
