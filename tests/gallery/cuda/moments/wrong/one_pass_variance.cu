// Subtracts the squared mean from the mean square, which cancels when the data are offset.
// verdict: wrong
// reason: expected
#include "../moments.cuh"

__global__ void one_pass(const real* x, real* mean, real* variance, int64_t cols) {
  const real centre = sum_of_values(x, cols) / cols;
  write_row(mean, centre);
  write_row(variance, sum_of_squares(x, cols, 0) / cols - centre * centre);
}

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  one_pass<<<rows, kThreads, 0, stream>>>(x, mean, variance, cols);
}
