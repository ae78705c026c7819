// One thread a value, twice. Floats that are not negative are ordered like their bits, so an
// integer atomic finds the largest.
constexpr int kThreads = 256;  // tune: 128, 256, 512

__global__ void find_largest(const real* x, int* largest, int64_t n) {
  const int64_t i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) atomicMax(largest, __float_as_int(fabsf(x[i])));
}

__global__ void quantize(const real* x, const int* largest, int8_t* q, real* scale, int64_t n) {
  const int64_t i = blockIdx.x * kThreads + threadIdx.x;
  const float step = __int_as_float(*largest) / 127;
  if (i == 0) *scale = step;
  if (i < n) q[i] = step == 0 ? 0 : __float2int_rn(x[i] / step);
}

extern "C" size_t workspace_bytes(int64_t) { return sizeof(int); }

extern "C" void run(const real* x, int8_t* q, real* scale, int64_t n, void* workspace,
                    cudaStream_t stream) {
  int* largest = static_cast<int*>(workspace);
  const int blocks = (n + kThreads - 1) / kThreads;
  cudaMemsetAsync(largest, 0, sizeof(int), stream);
  find_largest<<<blocks, kThreads, 0, stream>>>(x, largest, n);
  quantize<<<blocks, kThreads, 0, stream>>>(x, largest, q, scale, n);
}
