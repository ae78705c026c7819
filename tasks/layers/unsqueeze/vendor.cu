// The runtime's copy.
#include <cuda_runtime.h>

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  cudaMemcpyAsync(y, x, rows * cols * sizeof(real), cudaMemcpyDeviceToDevice, stream);
}
