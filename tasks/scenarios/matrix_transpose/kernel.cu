// One thread moves one element.
__global__ void transpose_elements(const real* a, real* b, int64_t rows, int64_t cols) {
  const int64_t col = blockIdx.x * blockDim.x + threadIdx.x;
  const int64_t row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) b[col * rows + row] = a[row * cols + col];
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const dim3 blocks((cols + 15) / 16, (rows + 15) / 16);
  transpose_elements<<<blocks, dim3(16, 16), 0, stream>>>(a, b, rows, cols);
}
