// One thread for each element of y.
#include "../../shared/launch.cuh"

__global__ void multiply(const real* values, const int32_t* col_of, const int32_t* row_starts,
                         const real* x, real* y, int64_t rows) {
  const int64_t r = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (r >= rows) return;
  float sum = 0;
  for (int64_t e = row_starts[r]; e < row_starts[r + 1]; ++e) {
    sum += float(values[e]) * float(x[col_of[e]]);
  }
  y[r] = real(sum);
}

extern "C" void run(const real* values, const int32_t* col_of, const int32_t* row_starts,
                    const real* x, real* y, int64_t rows, int64_t /*cols*/, int64_t /*nnz*/,
                    void* /*workspace*/, cudaStream_t stream) {
  multiply<<<divide_up(rows, 256), 256, 0, stream>>>(values, col_of, row_starts, x, y, rows);
}
