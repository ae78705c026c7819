// A transpose that stages 32 values in an array which it indexes at run time.
__global__ void staged(const real* a, real* b, int64_t rows, int64_t cols) {
  const int64_t c = blockIdx.x * 128 + threadIdx.x;
  const int64_t top = blockIdx.y * 32;
  const int height = rows - top < 32 ? rows - top : 32;
  if (c >= cols) return;
  real column[32];
  for (int r = 0; r < height; ++r) column[(r + threadIdx.x) % 32] = a[(top + r) * cols + c];
  for (int r = 0; r < height; ++r) b[c * rows + top + r] = column[(r + threadIdx.x) % 32];
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  staged<<<dim3((cols + 127) / 128, (rows + 31) / 32), 128, 0, stream>>>(a, b, rows, cols);
}
