#include <algorithm>

extern "C" void reference(const real* x, int32_t* count, int32_t* coordinates, int64_t rows,
                          int64_t cols) {
  const int64_t n = rows * cols;
  std::fill_n(coordinates, 2 * n, -1);
  int32_t found = 0;
  for (int32_t r = 0; r < rows; ++r) {
    for (int32_t c = 0; c < cols; ++c) {
      if (x[r * cols + c] == 0) continue;
      coordinates[found] = r;
      coordinates[n + found] = c;
      ++found;
    }
  }
  *count = found;
}
