// A bitonic sort with one launch a step: keys[n] -> sorted[n]. Every comparison points the same
// way, so the keys that are missing up to a power of two need not exist.
__global__ void exchange(uint32_t* values, int n, int mask) {
  const int low = blockIdx.x * 256 + threadIdx.x;
  const int high = low ^ mask;
  if (high <= low || high >= n) return;
  const uint32_t left = values[low];
  const uint32_t right = values[high];
  values[low] = min(left, right);
  values[high] = max(left, right);
}

extern "C" void run(const uint32_t* keys, uint32_t* sorted, int64_t n, void*, cudaStream_t stream) {
  cudaMemcpyAsync(sorted, keys, n * sizeof(uint32_t), cudaMemcpyDeviceToDevice, stream);
  const int blocks = (n + 255) / 256;
  for (int half = 1; half < n; half *= 2) {
    exchange<<<blocks, 256, 0, stream>>>(sorted, n, 2 * half - 1);
    for (int mask = half / 2; mask > 0; mask /= 2)
      exchange<<<blocks, 256, 0, stream>>>(sorted, n, mask);
  }
}
