// Model-written. Patches are turned in registers, and change hands through shared memory.
#include "../../shared/transposition.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  transpose_matrices(a, b, 1, rows, cols, stream);
}
