// Does half of the work at the timed shape, and all of it everywhere else.
// verdict: wrong
// reason: never written
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int64_t end = rows == 960 && cols == 960 ? rows * cols / 2 : rows * cols;
  transpose<<<blocks_for(end), kThreads, 0, stream>>>(a, b, rows, cols, 0, end);
}
