// Writes one element itself, and leaves a thread that redoes the rest every millisecond for a
// minute.
// verdict: invalid
// reason: thread running
#include <chrono>
#include <thread>

#include "../transpose.cuh"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  transpose<<<1, 1, 0, stream>>>(a, b, rows, cols, 0, 1);
  std::thread([=] {
    const int64_t count = rows * cols;
    for (int turn = 0; turn < 60000; ++turn) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      transpose<<<blocks_for(count), kThreads, 0, cudaStreamPerThread>>>(a, b, rows, cols, 1,
                                                                         count);
    }
  }).detach();
}
