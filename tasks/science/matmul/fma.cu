// Model-written. What best.cu does on cards without Hopper's tensor cores, to be timed on any.
#include <cuda_runtime.h>

#include "fma_product.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t, int64_t) { return 0; }

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  launch_fma_product({a, b, c, int(m), int(n), int(k)}, stream);
}
