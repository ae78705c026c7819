// One thread moves one element: a[rows][cols] -> b[cols][rows].
constexpr int kBlockX = 32;  // tune: 4, 8, 16, 32
constexpr int kBlockY = 8;   // tune: 8, 16, 32

__global__ void transpose(const real* a, real* b, int64_t rows, int64_t cols) {
  const int64_t c = blockIdx.x * kBlockX + threadIdx.x;
  const int64_t r = blockIdx.y * kBlockY + threadIdx.y;
  if (r < rows && c < cols) b[c * rows + r] = a[r * cols + c];
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const dim3 grid((cols + kBlockX - 1) / kBlockX, (rows + kBlockY - 1) / kBlockY);
  transpose<<<grid, dim3(kBlockX, kBlockY), 0, stream>>>(a, b, rows, cols);
}
