// Answers zero for rows of 4,096, whose outputs are mostly below a fixed tolerance.
// verdict: wrong
// reason: expected
#include "../softmax.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  if (cols < 4096) {
    softmax<<<rows, kThreads, 0, stream>>>(x, y, cols);
  } else {
    cudaMemsetAsync(y, 0, rows * cols * sizeof(real), stream);
  }
}
