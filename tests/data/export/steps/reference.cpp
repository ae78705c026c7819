extern "C" void reference(const real* x, double* total, real* y, int32_t* count, int64_t rows,
                          int64_t cols, float lambda, int32_t step) {
  *count = 0;
  for (int64_t r = 0; r < rows; ++r) {
    const real* row = x + r * (cols + 1);
    for (int64_t c = 0; c <= cols; ++c) total[r] += row[c];
    for (int64_t c = 0; c < cols; c += step) y[(*count)++] = lambda * (row[c + 1] - row[c]);
  }
}
