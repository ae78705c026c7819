extern "C" void reference(const real* x, real* y, int64_t n) {
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
