// One block solves one system in shared memory, by Gaussian elimination with partial pivoting:
// a[systems][n][n] x[systems][n] = b[systems][n], with n at most 64.
constexpr int kThreads = 64;  // tune: 32, 64, 128

__global__ void solve(const real* a, const real* b, real* x, int n) {
  extern __shared__ real rows[];  // each row of a, then its element of b
  __shared__ int pivot;
  const int stride = n + 1;
  const int64_t system = blockIdx.x;
  for (int i = threadIdx.x; i < n * n; i += kThreads) {
    rows[i / n * stride + i % n] = a[system * n * n + i];
  }
  for (int r = threadIdx.x; r < n; r += kThreads) rows[r * stride + n] = b[system * n + r];
  __syncthreads();

  for (int k = 0; k < n; ++k) {
    if (threadIdx.x == 0) {
      int best = k;
      for (int r = k + 1; r < n; ++r) {
        if (fabs(rows[r * stride + k]) > fabs(rows[best * stride + k])) best = r;
      }
      pivot = best;
    }
    __syncthreads();
    for (int c = k + threadIdx.x; c <= n; c += kThreads) {
      const real held = rows[k * stride + c];
      rows[k * stride + c] = rows[pivot * stride + c];
      rows[pivot * stride + c] = held;
    }
    __syncthreads();
    for (int r = k + 1 + threadIdx.x; r < n; r += kThreads) {
      const real factor = rows[r * stride + k] / rows[k * stride + k];
      for (int c = k + 1; c <= n; ++c) rows[r * stride + c] -= factor * rows[k * stride + c];
    }
    __syncthreads();
  }

  for (int k = n - 1; k >= 0; --k) {
    const real value = rows[k * stride + n] / rows[k * stride + k];
    if (threadIdx.x == 0) x[system * n + k] = value;
    for (int r = threadIdx.x; r < k; r += kThreads)
      rows[r * stride + n] -= rows[r * stride + k] * value;
    __syncthreads();
  }
}

extern "C" void run(const real* a, const real* b, real* x, int64_t systems, int64_t n, void*,
                    cudaStream_t stream) {
  solve<<<systems, kThreads, n*(n + 1) * sizeof(real), stream>>>(a, b, x, n);
}
