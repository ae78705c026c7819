// c[m][n] = a[m][k] b[k][n], one tile of c at a time. As written, a tile is a single element.
#include <array>

constexpr int kRows = 1;  // tune: 1, 2, 4
constexpr int kCols = 1;  // tune: 1, 8, 32, 64

template <int kTileRows, int kTileCols>
static void multiply_tile(const real* a, const real* b, real* c, int64_t n, int64_t k) {
  std::array<std::array<real, kTileCols>, kTileRows> sums{};
  for (int64_t i = 0; i < k; ++i) {
    for (int row = 0; row < kTileRows; ++row) {
#pragma omp simd
      for (int col = 0; col < kTileCols; ++col) sums[row][col] += a[row * k + i] * b[i * n + col];
    }
  }
  for (int row = 0; row < kTileRows; ++row) {
    for (int col = 0; col < kTileCols; ++col) c[row * n + col] = sums[row][col];
  }
}

template <int kTileRows>
static void multiply_rows(const real* a, const real* b, real* c, int64_t n, int64_t k) {
  int64_t col = 0;
  for (; col + kCols <= n; col += kCols) multiply_tile<kTileRows, kCols>(a, b + col, c + col, n, k);
  for (; col < n; ++col) multiply_tile<kTileRows, 1>(a, b + col, c + col, n, k);
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  int64_t row = 0;
  for (; row + kRows <= m; row += kRows) multiply_rows<kRows>(a + row * k, b, c + row * n, n, k);
  for (; row < m; ++row) multiply_rows<1>(a + row * k, b, c + row * n, n, k);
}
