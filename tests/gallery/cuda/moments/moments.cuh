// A right mean and variance with a block for each row, and their parts.
constexpr int kThreads = 256;

// Gives every thread of the block the sum of all their values.
__device__ inline real block_sum(real value) {
  __shared__ real values[kThreads];
  values[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) values[threadIdx.x] += values[threadIdx.x + half];
    __syncthreads();
  }
  const real sum = values[0];
  __syncthreads();
  return sum;
}

// The gridDim.y blocks of row blockIdx.x share it. These two give all threads their block's share.
__device__ inline real sum_of_values(const real* x, int64_t cols) {
  x += blockIdx.x * cols;
  real sum = 0;
  for (int64_t c = blockIdx.y * kThreads + threadIdx.x; c < cols; c += gridDim.y * kThreads)
    sum += x[c];
  return block_sum(sum);
}

__device__ inline real sum_of_squares(const real* x, int64_t cols, real centre) {
  x += blockIdx.x * cols;
  real sum = 0;
  for (int64_t c = blockIdx.y * kThreads + threadIdx.x; c < cols; c += gridDim.y * kThreads)
    sum += (x[c] - centre) * (x[c] - centre);
  return block_sum(sum);
}

__device__ inline void write_row(real* output, real value) {
  if (threadIdx.x == 0) output[blockIdx.x] = value;
}

__global__ void moments(const real* x, real* mean, real* variance, int64_t cols) {
  const real centre = sum_of_values(x, cols) / cols;
  write_row(mean, centre);
  write_row(variance, sum_of_squares(x, cols, centre) / cols);
}

// Four blocks for each row add to mean and variance, which must start at zero.
__global__ void add_values(const real* x, real* mean, int64_t cols) {
  const real sum = sum_of_values(x, cols);
  if (threadIdx.x == 0) atomicAdd(mean + blockIdx.x, sum / cols);
}

__global__ void add_squares(const real* x, const real* mean, real* variance, int64_t cols) {
  const real sum = sum_of_squares(x, cols, mean[blockIdx.x]);
  if (threadIdx.x == 0) atomicAdd(variance + blockIdx.x, sum / cols);
}

inline void add_moments(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                        cudaStream_t stream) {
  add_values<<<dim3(rows, 4), kThreads, 0, stream>>>(x, mean, cols);
  add_squares<<<dim3(rows, 4), kThreads, 0, stream>>>(x, mean, variance, cols);
}
