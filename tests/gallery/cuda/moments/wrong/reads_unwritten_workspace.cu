// Reads workspace that nothing has written, and does not use the value. For initcheck.
// verdict: wrong
// reason: initcheck finds reads
// found by: sanitizer
#include "../moments.cuh"

// The load is volatile so that the compiler keeps it.
__global__ void peek(const volatile real* scratch) {
  [[maybe_unused]] const real stale = scratch[blockIdx.x];
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t) { return rows * sizeof(real); }

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* workspace, cudaStream_t stream) {
  peek<<<rows, 1, 0, stream>>>(static_cast<real*>(workspace));
  moments<<<rows, kThreads, 0, stream>>>(x, mean, variance, cols);
}
