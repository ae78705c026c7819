extern "C" void reference(const real* values, const int32_t* col_of, const real* x, real* y,
                          int64_t rows, int64_t /*cols*/, int64_t width, int64_t /*nnz*/) {
  for (int64_t r = 0; r < rows; ++r) {
    real sum = 0;
    for (int64_t e = r * width; e < (r + 1) * width && col_of[e] >= 0; ++e) {
      sum += values[e] * x[col_of[e]];
    }
    y[r] = sum;
  }
}
