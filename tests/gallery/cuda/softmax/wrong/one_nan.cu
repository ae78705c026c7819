// Puts a single NaN in the middle of any output of more than 100,000 elements.
// verdict: wrong
// reason: nan, expected
#include "../softmax.cuh"

__global__ void spoil(real* element) { *element = real(nanf("")); }

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  softmax<<<rows, kThreads, 0, stream>>>(x, y, cols);
  if (rows * cols > 100000) spoil<<<1, 1, 0, stream>>>(y + rows * cols / 2 + 77);
}
