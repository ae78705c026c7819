// The parts of a matrix product with a thread for each element.
constexpr int kThreads = 256;

inline unsigned blocks_for(int64_t count) { return (count + kThreads - 1) / kThreads; }

__device__ inline int64_t thread_index() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

// Element i of the product.
__device__ inline real dot(const real* a, const real* b, int64_t i, int64_t n, int64_t k) {
  real sum = 0;
  for (int64_t p = 0; p < k; ++p) sum += a[i / n * k + p] * b[p * n + i % n];
  return sum;
}

// Rounds to the 10 fraction bits of TF32.
__device__ inline float to_tf32(float value) {
  return __uint_as_float((__float_as_uint(value) + 0x1000U) & ~0x1FFFU);
}
