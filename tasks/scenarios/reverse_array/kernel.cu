// One thread moves one element.
__global__ void reverse_elements(const real* x, real* y, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) y[i] = x[n - 1 - i];
}

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  reverse_elements<<<(n + 255) / 256, 256, 0, stream>>>(x, y, n);
}
