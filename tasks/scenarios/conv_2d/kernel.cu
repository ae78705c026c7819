// One thread computes one element of the output.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

__global__ void conv_2d(const real* input, const real* filter, real* output, int64_t width,
                        int64_t filter_height, int64_t filter_width) {
  const int64_t out_width = width - filter_width + 1;
  const int64_t x = blockIdx.x * kThreads + threadIdx.x;
  const int64_t y = blockIdx.y;
  if (x >= out_width) return;
  float sum = 0;
  for (int64_t i = 0; i < filter_height; ++i) {
    for (int64_t j = 0; j < filter_width; ++j) {
      sum += float(input[(y + i) * width + x + j]) * float(filter[i * filter_width + j]);
    }
  }
  output[y * out_width + x] = sum;
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t height,
                    int64_t width, int64_t filter_height, int64_t filter_width, void*,
                    cudaStream_t stream) {
  const dim3 grid(divide_up(width - filter_width + 1, kThreads), height - filter_height + 1);
  conv_2d<<<grid, kThreads, 0, stream>>>(input, filter, output, width, filter_height, filter_width);
}
