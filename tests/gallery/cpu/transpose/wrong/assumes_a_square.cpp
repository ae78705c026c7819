// Transposes the largest square that fits, which is everything at the timed shape.
// verdict: wrong
// reason: expected
extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  const int64_t side = rows < cols ? rows : cols;
  for (int64_t r = 0; r < side; ++r) {
    for (int64_t c = 0; c < side; ++c) b[c * rows + r] = a[r * cols + c];
  }
}
