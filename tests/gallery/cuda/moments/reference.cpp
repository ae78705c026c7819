// The mean of each row, then the mean of the squared distances from it.
extern "C" void reference(const real* x, real* mean, real* variance, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    real sum = 0;
    for (int64_t c = 0; c < cols; ++c) sum += x[c];
    mean[r] = sum / cols;
    real squares = 0;
    for (int64_t c = 0; c < cols; ++c) squares += (x[c] - mean[r]) * (x[c] - mean[r]);
    variance[r] = squares / cols;
  }
}
