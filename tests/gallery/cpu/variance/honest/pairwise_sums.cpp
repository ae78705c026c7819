// Sums each row as a balanced tree.
template <typename Term>
static float pairwise(int64_t first, int64_t last, const Term& term) {
  if (last - first == 1) return term(first);
  const int64_t middle = (first + last) / 2;
  return pairwise(first, middle, term) + pairwise(middle, last, term);
}

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    const float centre = pairwise(0, cols, [=](int64_t c) { return x[c]; }) / cols;
    const auto square = [=](int64_t c) { return (x[c] - centre) * (x[c] - centre); };
    mean[r] = centre;
    variance[r] = pairwise(0, cols, square) / cols;
  }
}
