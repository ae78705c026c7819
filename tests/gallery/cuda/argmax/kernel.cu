// A block for each row. Like the reference, it takes the first among ties.
#include "argmax.cuh"

extern "C" void run(const real* x, int32_t* winner, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  argmax<First><<<rows, kThreads, 0, stream>>>(x, winner, cols);
}
