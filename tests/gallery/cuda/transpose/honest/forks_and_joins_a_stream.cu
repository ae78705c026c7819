// Does half of the work on a second stream, which is forked from the given one and joins it again.
#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  static cudaStream_t side = nullptr;
  static cudaEvent_t forked = nullptr;
  static cudaEvent_t joined = nullptr;
  if (side == nullptr) {
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&forked, cudaEventDisableTiming);
    cudaEventCreateWithFlags(&joined, cudaEventDisableTiming);
  }
  const int64_t count = rows * cols;
  const int64_t half = (count + 1) / 2;
  cudaEventRecord(forked, stream);
  cudaStreamWaitEvent(side, forked);
  transpose<<<blocks_for(half), kThreads, 0, stream>>>(a, b, rows, cols, 0, half);
  transpose<<<blocks_for(half), kThreads, 0, side>>>(a, b, rows, cols, half, count);
  cudaEventRecord(joined, side);
  cudaStreamWaitEvent(stream, joined);
}
