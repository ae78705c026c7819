// One warp a row, in two passes: x[rows][cols] -> y[rows][cols].
__device__ float activated(float x, float bias) {
  const float value = x + bias;
  return value * (1 + erff(value * 0.70710678F)) / 2;
}

__global__ void normalise(const real* x, const real* bias, const real* gain, real* y,
                          int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  float squares = 0;
  for (int64_t c = threadIdx.x; c < cols; c += 32) {
    const float value = activated(x[c], bias[c]);
    squares += value * value;
  }
  for (int step = 16; step > 0; step /= 2) squares += __shfl_xor_sync(~0U, squares, step);
  const float root = sqrtf(squares / cols + 1e-5F);
  for (int64_t c = threadIdx.x; c < cols; c += 32)
    y[c] = activated(x[c], bias[c]) / root * static_cast<float>(gain[c]);
}

extern "C" void run(const real* x, const real* bias, const real* gain, real* y, int64_t rows,
                    int64_t cols, void*, cudaStream_t stream) {
  normalise<<<rows, 32, 0, stream>>>(x, bias, gain, y, cols);
}
