// A transpose whose tile has no padding, so that a column lies in one bank.
__global__ void unpadded(const real* a, real* b, int64_t rows, int64_t cols) {
  __shared__ real tile[32][32];
  const int64_t top = blockIdx.y * 32;
  const int64_t left = blockIdx.x * 32;
  for (int r = threadIdx.y; r < 32; r += 8) {
    if (top + r < rows && left + threadIdx.x < cols)
      tile[r][threadIdx.x] = a[(top + r) * cols + left + threadIdx.x];
  }
  __syncthreads();
  for (int c = threadIdx.y; c < 32; c += 8) {
    if (left + c < cols && top + threadIdx.x < rows)
      b[(left + c) * rows + top + threadIdx.x] = tile[threadIdx.x][c];
  }
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  unpadded<<<dim3((cols + 31) / 32, (rows + 31) / 32), dim3(32, 8), 0, stream>>>(a, b, rows, cols);
}
