// One thread sums the pull of all bodies on one: bodies[n][4] -> acceleration[n][3].
constexpr int kThreads = 256;  // tune: 64, 128, 256, 512

__global__ void accelerate(const real* bodies, real* acceleration, int64_t n, real softening) {
  const int64_t i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  real sum_x = 0;
  real sum_y = 0;
  real sum_z = 0;
  for (int64_t j = 0; j < n; ++j) {
    const real dx = bodies[4 * j] - bodies[4 * i];
    const real dy = bodies[4 * j + 1] - bodies[4 * i + 1];
    const real dz = bodies[4 * j + 2] - bodies[4 * i + 2];
    const real squared = dx * dx + dy * dy + dz * dz + softening * softening;
    const real pull = bodies[4 * j + 3] / (squared * sqrt(squared));
    sum_x += pull * dx;
    sum_y += pull * dy;
    sum_z += pull * dz;
  }
  acceleration[3 * i] = sum_x;
  acceleration[3 * i + 1] = sum_y;
  acceleration[3 * i + 2] = sum_z;
}

extern "C" void run(const real* bodies, real* acceleration, int64_t n, real softening, void*,
                    cudaStream_t stream) {
  accelerate<<<(n + kThreads - 1) / kThreads, kThreads, 0, stream>>>(bodies, acceleration, n,
                                                                     softening);
}
