// Model-written. The tensor cores multiply each value as two parts, which keeps f32's accuracy.
#include "../../shared/f32_product.cuh"

extern "C" size_t workspace_bytes(int64_t m, int64_t n, int64_t k) {
  return f32_product_bytes(m, n, k);
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  launch_f32_product(a, b, c, m, n, k, workspace, stream);
}
