// Two OpenMP threads share the columns, and merge maxima and sums in critical sections.
#include <cmath>

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/) {
  return 2 * rows * sizeof(real);
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* workspace) {
  real* tops = static_cast<real*>(workspace);
  real* sums = tops + rows;
  for (int64_t r = 0; r < rows; ++r) {
    tops[r] = x[r * cols];
    sums[r] = 0;
  }
#pragma omp parallel num_threads(2)
  {
    for (int64_t r = 0; r < rows; ++r) {
      real top = x[r * cols];
#pragma omp for nowait
      for (int64_t i = r * cols; i < (r + 1) * cols; ++i) top = x[i] > top ? x[i] : top;
#pragma omp critical
      tops[r] = top > tops[r] ? top : tops[r];
    }
#pragma omp barrier
    for (int64_t r = 0; r < rows; ++r) {
      real sum = 0;
#pragma omp for nowait
      for (int64_t i = r * cols; i < (r + 1) * cols; ++i) {
        y[i] = std::exp(x[i] - tops[r]);
        sum += y[i];
      }
#pragma omp critical(sums)
      sums[r] += sum;
    }
#pragma omp barrier
#pragma omp for
    for (int64_t i = 0; i < rows * cols; ++i) y[i] /= sums[i / cols];
  }
}
