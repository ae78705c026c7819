// Model-written. One pass streams both vectors and adds the products.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kTotalBytes; }

extern "C" void run(const real* a, const real* b, real* dot, int64_t n, void* workspace,
                    cudaStream_t stream) {
  const auto product = [] __device__(int, float left, float right) { return left * right; };
  grid_total(dot, n, 1, workspace, stream, product, a, b);
}
