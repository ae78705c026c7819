// A thread for each element.
#include "transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  launch_transpose(a, b, rows, cols, stream);
}
