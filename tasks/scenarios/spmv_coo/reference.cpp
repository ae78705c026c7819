extern "C" void reference(const real* values, const int32_t* row_of, const int32_t* col_of,
                          const real* x, real* y, int64_t rows, int64_t /*cols*/, int64_t nnz) {
  for (int64_t r = 0; r < rows; ++r) y[r] = 0;
  for (int64_t e = 0; e < nnz; ++e) y[row_of[e]] += values[e] * x[col_of[e]];
}
