// Memory bandwidth, on all cores. With a small n it is also the smallest kernel.
extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
#pragma omp parallel for if (n > 4096)
  for (int64_t i = 0; i < n; ++i) y[i] = x[i];
}
