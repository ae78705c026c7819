// One thread for each element of c.
#include "../../shared/launch.cuh"

__global__ void multiply(const real* values, const int32_t* col_of, const real* b, real* c,
                         int64_t rows, int64_t width, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= rows * n) return;
  const int64_t r = i / n;
  const int64_t j = i % n;
  float sum = 0;
  for (int64_t e = r * width; e < (r + 1) * width && col_of[e] >= 0; ++e) {
    sum += float(values[e]) * float(b[col_of[e] * n + j]);
  }
  c[i] = real(sum);
}

extern "C" void run(const real* values, const int32_t* col_of, const real* b, real* c, int64_t rows,
                    int64_t /*cols*/, int64_t width, int64_t /*nnz*/, int64_t n,
                    void* /*workspace*/, cudaStream_t stream) {
  multiply<<<divide_up(rows * n, 256), 256, 0, stream>>>(values, col_of, b, c, rows, width, n);
}
