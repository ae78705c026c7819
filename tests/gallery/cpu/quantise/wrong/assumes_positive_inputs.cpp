// Adds a half and truncates, which rounds negative products the wrong way.
// verdict: wrong
// reason: expected
extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  for (int64_t i = 0; i < n; ++i) {
    const double product = double{x[i]} * scale;
    q[i] = static_cast<int32_t>(product + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  }
}
