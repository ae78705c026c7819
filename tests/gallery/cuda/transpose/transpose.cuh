// A right transpose with a thread for each element, and its parts.
constexpr int kThreads = 256;

inline unsigned blocks_for(int64_t count) { return (count + kThreads - 1) / kThreads; }

__device__ inline int64_t thread_index() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

// Writes the elements of b from `begin` up to `end`.
__global__ void transpose(const real* a, real* b, int64_t rows, int64_t cols, int64_t begin,
                          int64_t end) {
  const int64_t i = begin + thread_index();
  if (i < end) b[i] = a[i % rows * cols + i / rows];
}

inline void launch_transpose(const real* a, real* b, int64_t rows, int64_t cols,
                             cudaStream_t stream) {
  transpose<<<blocks_for(rows * cols), kThreads, 0, stream>>>(a, b, rows, cols, 0, rows * cols);
}
