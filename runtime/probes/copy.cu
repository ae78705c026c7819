// Memory bandwidth. With n = 4 it is also the smallest kernel. n is a multiple of 4.
__global__ void copy(const float4* __restrict__ x, float4* __restrict__ y, int64_t count) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) y[i] = x[i];
}

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  constexpr int kThreads = 256;
  copy<<<(n / 4 + kThreads - 1) / kThreads, kThreads, 0, stream>>>(
      reinterpret_cast<const float4*>(x), reinterpret_cast<float4*>(y), n / 4);
}
