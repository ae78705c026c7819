// Writes one element too many: into the alignment's slack, or beyond it where there is none.
// verdict: wrong crash
// reason: past the end
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int64_t end = rows * cols + 1;
  transpose<<<blocks_for(end), kThreads, 0, stream>>>(a, b, rows, cols, 0, end);
}
