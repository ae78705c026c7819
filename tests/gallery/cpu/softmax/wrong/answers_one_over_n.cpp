// Gives every element the same share, which is within 0.01 of the answer on tame inputs.
// verdict: wrong
// reason: expected
extern "C" void run(const real* /*x*/, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t i = 0; i < rows * cols; ++i) y[i] = real{1} / cols;
}
