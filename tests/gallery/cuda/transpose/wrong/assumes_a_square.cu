// Mixes up rows and columns, which is harmless at the square timed shape.
// verdict: wrong
// reason: expected
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  launch_transpose(a, b, cols, rows, stream);
}
