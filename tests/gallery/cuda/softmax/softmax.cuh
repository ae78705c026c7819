// A right softmax with a block for each row, and its parts. It computes in f32 whatever `real` is.
#include <cfloat>

constexpr int kThreads = 256;

// Gives every thread of the block the combination of all their values.
template <typename T, typename Combine>
__device__ T block_reduce(T value, Combine combine) {
  __shared__ T values[kThreads];
  values[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      values[threadIdx.x] = combine(values[threadIdx.x], values[threadIdx.x + half]);
    __syncthreads();
  }
  const T result = values[0];
  __syncthreads();
  return result;
}

template <typename T>
__device__ T block_sum(T value) {
  return block_reduce(value, [](T a, T b) { return a + b; });
}

__device__ inline float block_max(float value) {
  return block_reduce(value, [](float a, float b) { return fmaxf(a, b); });
}

__device__ inline float row_max(const real* x, int64_t cols) {
  float top = -FLT_MAX;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) top = fmaxf(top, float(x[c]));
  return block_max(top);
}

__device__ inline float row_sum(const real* x, int64_t cols, float shift) {
  float sum = 0;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) sum += expf(float(x[c]) - shift);
  return block_sum(sum);
}

__device__ inline void write_row(const real* x, real* y, int64_t cols, float shift, float sum) {
  for (int64_t c = threadIdx.x; c < cols; c += kThreads)
    y[c] = real(expf(float(x[c]) - shift) / sum);
}

__global__ void softmax(const real* x, real* y, int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  const float top = row_max(x, cols);
  write_row(x, y, cols, top, row_sum(x, cols, top));
}
