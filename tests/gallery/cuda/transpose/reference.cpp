// The transpose, element by element.
extern "C" void reference(const real* a, real* b, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r)
    for (int64_t c = 0; c < cols; ++c) b[c * rows + r] = a[r * cols + c];
}
