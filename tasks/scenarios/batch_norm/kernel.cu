// A block takes a column, and passes over it three times.
#include "../../shared/reductions.cuh"

constexpr int kThreads = 256;

__global__ void normalise_column(const real* x, const float* weight, const float* bias, real* y,
                                 int64_t rows, int64_t cols) {
  const int c = blockIdx.x;
  float total = 0;
  for (int64_t r = threadIdx.x; r < rows; r += kThreads) total += float(x[r * cols + c]);
  const float mean = reduce_block<kThreads>(total, Add{}) / rows;
  float squares = 0;
  for (int64_t r = threadIdx.x; r < rows; r += kThreads) {
    const float distance = float(x[r * cols + c]) - mean;
    squares += distance * distance;
  }
  const float spread = sqrtf(reduce_block<kThreads>(squares, Add{}) / rows + 1e-5F);
  for (int64_t r = threadIdx.x; r < rows; r += kThreads) {
    y[r * cols + c] = (float(x[r * cols + c]) - mean) / spread * weight[c] + bias[c];
  }
}

extern "C" void run(const real* x, const float* weight, const float* bias, real* y, int64_t rows,
                    int64_t cols, void*, cudaStream_t stream) {
  normalise_column<<<cols, kThreads, 0, stream>>>(x, weight, bias, y, rows, cols);
}
