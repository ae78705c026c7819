// Adds atomically to both outputs, but clears only the mean.
// verdict: wrong
// reason: expected
#include "../moments.cuh"

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  cudaMemsetAsync(mean, 0, rows * sizeof(real), stream);
  add_moments(x, mean, variance, rows, cols, stream);
}
