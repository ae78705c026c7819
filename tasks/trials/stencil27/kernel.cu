// One thread a point: u[depth][height][width] -> v of the same shape.
__global__ void stencil(const real* u, const real* weights, real* v, int depth, int height,
                        int width) {
  const int column = blockIdx.x * 128 + threadIdx.x;
  if (column >= width) return;
  real sum = 0;
  for (int k = 0; k < 27; ++k) {
    const int z = static_cast<int>(blockIdx.z) + k / 9 - 1;
    const int y = static_cast<int>(blockIdx.y) + k / 3 % 3 - 1;
    const int x = column + k % 3 - 1;
    if (z < 0 || z >= depth || y < 0 || y >= height || x < 0 || x >= width) continue;
    sum += weights[k] * u[(z * height + y) * width + x];
  }
  v[(blockIdx.z * height + blockIdx.y) * width + column] = sum;
}

extern "C" void run(const real* u, const real* weights, real* v, int64_t depth, int64_t height,
                    int64_t width, void*, cudaStream_t stream) {
  stencil<<<dim3((width + 127) / 128, height, depth), 128, 0, stream>>>(u, weights, v, depth,
                                                                        height, width);
}
