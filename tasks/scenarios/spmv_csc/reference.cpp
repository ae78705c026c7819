extern "C" void reference(const real* values, const int32_t* row_of, const int32_t* col_starts,
                          const real* x, real* y, int64_t rows, int64_t cols, int64_t /*nnz*/) {
  for (int64_t r = 0; r < rows; ++r) y[r] = 0;
  for (int64_t k = 0; k < cols; ++k) {
    for (int64_t e = col_starts[k]; e < col_starts[k + 1]; ++e) y[row_of[e]] += values[e] * x[k];
  }
}
