// Asks for a megabyte of shared memory, and does not notice that the launch fails.
// verdict: crash
// reason: shared memory
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int64_t count = rows * cols;
  transpose<<<blocks_for(count), kThreads, 1 << 20, stream>>>(a, b, rows, cols, 0, count);
}
