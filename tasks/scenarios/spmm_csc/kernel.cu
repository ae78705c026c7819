// One thread for each element of b, adding atomically.
#include "../../shared/float_sums.cuh"

__global__ void scatter(const real* values, const int32_t* row_of, const int32_t* col_starts,
                        const real* b, float* sums, int64_t cols, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= cols * n) return;
  const int64_t k = i / n;
  const int64_t j = i % n;
  for (int64_t e = col_starts[k]; e < col_starts[k + 1]; ++e) {
    atomicAdd(&sums[row_of[e] * n + j], float(values[e]) * float(b[k * n + j]));
  }
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/, int64_t n) {
  return float_sums_bytes(rows * n);
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_starts,
                    const real* b, real* c, int64_t rows, int64_t cols, int64_t /*nnz*/, int64_t n,
                    void* workspace, cudaStream_t stream) {
  float* sums = float_sums(c, workspace);
  cudaMemsetAsync(sums, 0, rows * n * sizeof(float), stream);
  scatter<<<divide_up(cols * n, 256), 256, 0, stream>>>(values, row_of, col_starts, b, sums, cols,
                                                        n);
  round_sums(sums, c, rows * n, stream);
}
