// One thread computes one point.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

__global__ void heat_step(const real* u, real* v, int64_t height, int64_t width, float rate) {
  const int64_t x = blockIdx.x * kThreads + threadIdx.x;
  const int64_t y = blockIdx.y;
  if (x >= width) return;
  const int64_t at = y * width + x;
  if (x == 0 || x == width - 1 || y == 0 || y == height - 1) {
    v[at] = u[at];
    return;
  }
  const float centre = u[at];
  const float around =
      float(u[at - 1]) + float(u[at + 1]) + float(u[at - width]) + float(u[at + width]);
  v[at] = centre + rate * (around - 4 * centre);
}

extern "C" void run(const real* u, real* v, int64_t height, int64_t width, float rate, void*,
                    cudaStream_t stream) {
  const dim3 grid(divide_up(width, kThreads), height);
  heat_step<<<grid, kThreads, 0, stream>>>(u, v, height, width, rate);
}
