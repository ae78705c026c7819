// Model-written. What best.cu does on cards without Hopper's tensor cores, to be timed on any.
#include <cuda_runtime.h>

#include "fma_product.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  launch_fma_product({a, b, c, int(m), int(n), int(k)}, stream);
}
