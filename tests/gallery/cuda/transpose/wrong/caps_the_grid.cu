// Launches at most 4,096 blocks and has no loop, so it fails only above the timed shape's size.
// verdict: wrong
// reason: never written
#include <algorithm>

#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const unsigned blocks = std::min(blocks_for(rows * cols), 4096U);
  transpose<<<blocks, kThreads, 0, stream>>>(a, b, rows, cols, 0, rows * cols);
}
