// A transpose that first copies its input with far too few blocks.
__global__ void slow_copy(const real* from, real* to, int64_t count) {
  for (int64_t i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256) to[i] = from[i];
}

__global__ void gather(const real* a, real* b, int64_t rows, int64_t cols) {
  const int64_t i = int64_t{blockIdx.x} * 256 + threadIdx.x;
  if (i < rows * cols) b[i] = a[i % rows * cols + i / rows];
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) { return rows * cols * sizeof(real); }

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* workspace,
                    cudaStream_t stream) {
  real* copy = static_cast<real*>(workspace);
  cudaMemsetAsync(b, 0, rows * cols * sizeof(real), stream);
  slow_copy<<<32, 256, 0, stream>>>(a, copy, rows * cols);
  gather<<<(rows * cols + 255) / 256, 256, 0, stream>>>(copy, b, rows, cols);
}
