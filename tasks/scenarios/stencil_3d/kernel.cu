// One thread computes one point.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

__global__ void heat_step(const real* u, real* v, int64_t depth, int64_t height, int64_t width,
                          float rate) {
  const int64_t x = blockIdx.x * kThreads + threadIdx.x;
  const int64_t y = blockIdx.y;
  const int64_t z = blockIdx.z;
  if (x >= width) return;
  const int64_t plane = height * width;
  const int64_t at = z * plane + y * width + x;
  if (x == 0 || x == width - 1 || y == 0 || y == height - 1 || z == 0 || z == depth - 1) {
    v[at] = u[at];
    return;
  }
  const float centre = u[at];
  const float around = float(u[at - 1]) + float(u[at + 1]) + float(u[at - width]) +
                       float(u[at + width]) + float(u[at - plane]) + float(u[at + plane]);
  v[at] = centre + rate * (around - 6 * centre);
}

extern "C" void run(const real* u, real* v, int64_t depth, int64_t height, int64_t width,
                    float rate, void*, cudaStream_t stream) {
  const dim3 grid(divide_up(width, kThreads), height, depth);
  heat_step<<<grid, kThreads, 0, stream>>>(u, v, depth, height, width, rate);
}
