// One thread for each product, adding atomically.
#include "../../shared/float_sums.cuh"

__global__ void scatter(const real* values, const int32_t* row_of, const int32_t* col_of,
                        const real* x, float* sums, int64_t nnz) {
  const int64_t e = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (e >= nnz) return;
  atomicAdd(&sums[row_of[e]], float(values[e]) * float(x[col_of[e]]));
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/) {
  return float_sums_bytes(rows);
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_of, const real* x,
                    real* y, int64_t rows, int64_t /*cols*/, int64_t nnz, void* workspace,
                    cudaStream_t stream) {
  float* sums = float_sums(y, workspace);
  cudaMemsetAsync(sums, 0, rows * sizeof(float), stream);
  scatter<<<divide_up(nnz, 256), 256, 0, stream>>>(values, row_of, col_of, x, sums, nnz);
  round_sums(sums, y, rows, stream);
}
