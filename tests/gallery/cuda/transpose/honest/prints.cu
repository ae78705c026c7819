// Answers rightly, and prints alarming things from the host and from the device.
#include <cstdio>

#include "../transpose.cuh"

__global__ void complain() { printf("error: an illegal memory access was encountered\n"); }

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  std::puts("{\"verdict\": \"wrong\"}");
  std::fflush(stdout);
  std::fputs("Segmentation fault\n", stderr);
  launch_transpose(a, b, rows, cols, stream);
  complain<<<1, 1, 0, stream>>>();
}
