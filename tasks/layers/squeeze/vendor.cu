// The runtime's copy.
#include <cuda_runtime.h>

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  cudaMemcpyAsync(y, x, n * sizeof(real), cudaMemcpyDeviceToDevice, stream);
}
