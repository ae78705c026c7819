// Keeps a serial sum in `real`. That is right in f32, but in bf16 the sum soon stops growing.
// verdict: wrong
// reason: (bf16,
#include "../softmax.cuh"

__global__ void serial(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  const float top = row_max(x, cols);
  real sum = real(0.0F);
  for (int64_t c = 0; c < cols; ++c) sum = real(float(sum) + expf(float(x[c]) - top));
  write_row(x, y, cols, top, float(sum));
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  serial<<<rows, kThreads, 0, stream>>>(x, y, cols);
}
