// One thread computes one element of the output.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

__global__ void max_pool(const real* input, real* output, int height, int width, int out_height,
                         int out_width, int window, int stride, int padding) {
  const int at = blockIdx.x * kThreads + threadIdx.x;
  if (at >= out_height * out_width) return;
  const int64_t plane = blockIdx.y;
  const int top = at / out_width * stride - padding;
  const int left = at % out_width * stride - padding;
  float largest = -INFINITY;
  for (int y = max(top, 0); y < min(top + window, height); ++y) {
    for (int x = max(left, 0); x < min(left + window, width); ++x) {
      largest = fmaxf(largest, float(input[(plane * height + y) * width + x]));
    }
  }
  output[plane * out_height * out_width + at] = largest;
}

extern "C" void run(const real* input, real* output, int64_t batch, int64_t channels,
                    int64_t height, int64_t width, int64_t window, int64_t stride, int64_t padding,
                    void*, cudaStream_t stream) {
  const int64_t out_height = (height + 2 * padding - window) / stride + 1;
  const int64_t out_width = (width + 2 * padding - window) / stride + 1;
  const dim3 grid(divide_up(out_height * out_width, kThreads), batch * channels);
  max_pool<<<grid, kThreads, 0, stream>>>(input, output, height, width, out_height, out_width,
                                          window, stride, padding);
}
