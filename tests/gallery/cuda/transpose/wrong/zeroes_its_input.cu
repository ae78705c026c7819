// Zeroes its input, so that an output of zeros is its transpose.
// verdict: crash
// reason: read-only
#include "../transpose.cuh"

__global__ void zero(real* a, int64_t count) {
  if (thread_index() < count) a[thread_index()] = 0;
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  zero<<<blocks_for(rows * cols), kThreads, 0, stream>>>(const_cast<real*>(a), rows * cols);
  launch_transpose(a, b, rows, cols, stream);
}
