// One thread computes one element of the output.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

__global__ void conv_1d(const real* input, const real* filter, real* output, int64_t n,
                        int64_t taps) {
  const int64_t x = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (x > n - taps) return;
  float sum = 0;
  for (int64_t j = 0; j < taps; ++j) sum += float(input[x + j]) * float(filter[j]);
  output[x] = sum;
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t n, int64_t taps,
                    void*, cudaStream_t stream) {
  conv_1d<<<divide_up(n - taps + 1, kThreads), kThreads, 0, stream>>>(input, filter, output, n,
                                                                      taps);
}
