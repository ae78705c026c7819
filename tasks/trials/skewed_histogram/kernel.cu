// One global atomic a key: keys[n] -> counts[bins].
__global__ void count(const int32_t* keys, int32_t* counts, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * 256 + threadIdx.x;
  if (i < n) atomicAdd(&counts[keys[i]], 1);
}

extern "C" void run(const int32_t* keys, int32_t* counts, int64_t n, int64_t bins, void*,
                    cudaStream_t stream) {
  cudaMemsetAsync(counts, 0, bins * sizeof(int32_t), stream);
  count<<<(n + 255) / 256, 256, 0, stream>>>(keys, counts, n);
}
