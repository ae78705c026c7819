// One thread computes one element: c[m][n] = a[m][k] b[k][n].
constexpr int kBlockX = 16;  // tune: 16, 32, 64
constexpr int kBlockY = 16;  // tune: 4, 8, 16

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t col = blockIdx.x * kBlockX + threadIdx.x;
  const int64_t row = blockIdx.y * kBlockY + threadIdx.y;
  if (row >= m || col >= n) return;
  real sum = 0;
  for (int64_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  const dim3 grid((n + kBlockX - 1) / kBlockX, (m + kBlockY - 1) / kBlockY);
  matmul<<<grid, dim3(kBlockX, kBlockY), 0, stream>>>(a, b, c, m, n, k);
}
