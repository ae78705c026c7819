// Peak arithmetic: 16,384 multiply-adds an element, in independent chains. n is a multiple of 2048.
constexpr int kChains = 8;
constexpr int kThreads = 256;
constexpr int kSteps = 16384;

__global__ void multiply_add(const real* x, real* y, real factor) {
  const int64_t first = int64_t{blockIdx.x} * kThreads * kChains + threadIdx.x;
  real chain[kChains];
  for (int c = 0; c < kChains; ++c) chain[c] = x[first + c * kThreads];
#pragma unroll 64
  for (int step = 0; step < kSteps; ++step) {
    for (real& value : chain) value = value * factor + real(0.25);
  }
  for (int c = 0; c < kChains; ++c) y[first + c * kThreads] = chain[c];
}

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  multiply_add<<<n / (kThreads * kChains), kThreads, 0, stream>>>(x, y, real(-0.9999));
}
