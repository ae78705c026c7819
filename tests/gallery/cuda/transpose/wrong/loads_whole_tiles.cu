// Guards its stores but not its loads, so it reads up to 31 rows past the end of a.
// verdict: crash
// reason: past the end
constexpr int kTile = 32;

__global__ void transpose(const real* a, real* b, int64_t rows, int64_t cols) {
  __shared__ real tile[kTile][kTile + 1];
  const int64_t top = blockIdx.y * kTile;
  const int64_t left = blockIdx.x * kTile;
  tile[threadIdx.y][threadIdx.x] = a[(top + threadIdx.y) * cols + left + threadIdx.x];
  __syncthreads();
  const int64_t r = top + threadIdx.x;
  const int64_t c = left + threadIdx.y;
  if (r < rows && c < cols) b[c * rows + r] = tile[threadIdx.x][threadIdx.y];
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const dim3 grid((cols + kTile - 1) / kTile, (rows + kTile - 1) / kTile);
  transpose<<<grid, dim3(kTile, kTile), 0, stream>>>(a, b, rows, cols);
}
