// A right quantiser with a thread for each element, and its parts.
constexpr int kThreads = 256;

inline unsigned blocks_for(int64_t count) { return (count + kThreads - 1) / kThreads; }

__device__ inline int64_t thread_index() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__device__ inline void quantise_one(const real* x, int32_t* q, int64_t n, float scale) {
  const int64_t i = thread_index();
  if (i < n) q[i] = __float2int_rn(x[i] * scale);
}

__global__ void quantise(const real* x, int32_t* q, int64_t n, float scale) {
  quantise_one(x, q, n, scale);
}
