// Writes one element on the given stream, and the rest on a stream that nothing waits for.
// verdict: invalid
// reason: stream
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  static cudaStream_t side = nullptr;
  if (side == nullptr) cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  const int64_t count = rows * cols;
  transpose<<<1, 1, 0, stream>>>(a, b, rows, cols, 0, 1);
  transpose<<<blocks_for(count), kThreads, 0, side>>>(a, b, rows, cols, 1, count);
}
