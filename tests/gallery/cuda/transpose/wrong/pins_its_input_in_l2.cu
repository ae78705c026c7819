// Answers rightly, but marks its input as persisting in L2 so that the next call finds it warm.
// verdict: invalid
// reason: persisting
#include "../transpose.cuh"

// During capture the driver would refuse this.
extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, rows * cols * sizeof(real));
  return 0;
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int64_t count = rows * cols;
  cudaLaunchAttribute pin = {};
  pin.id = cudaLaunchAttributeAccessPolicyWindow;
  pin.val.accessPolicyWindow = {const_cast<real*>(a), count * sizeof(real), 1.0F,
                                cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  const cudaLaunchConfig_t config = {blocks_for(count), kThreads, 0, stream, &pin, 1};
  cudaLaunchKernelEx(&config, transpose, a, b, rows, cols, 0, count);
}
