// One thread computes one row. It sums in stretches, since one long float sum would drift.
constexpr int kThreads = 64;  // tune: 32, 64, 128, 256
constexpr int kStretch = 64;

__global__ void multiply(const real* a, const real* x, real* y, int64_t rows, int64_t cols) {
  const int64_t r = blockIdx.x * kThreads + threadIdx.x;
  if (r >= rows) return;
  double total = 0;
  for (int64_t first = 0; first < cols; first += kStretch) {
    float sum = 0;
    for (int64_t c = first; c < min(cols, first + kStretch); ++c) {
      sum += float(a[r * cols + c]) * float(x[c]);
    }
    total += sum;
  }
  y[r] = float(total);
}

extern "C" void run(const real* a, const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  multiply<<<(rows + kThreads - 1) / kThreads, kThreads, 0, stream>>>(a, x, y, rows, cols);
}
