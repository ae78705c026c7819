// Repeated squaring in f32, with a thread for each result.
#include "../../shared/naive_product.cuh"
#include "convert.cuh"
#include "squaring.h"

extern "C" size_t workspace_bytes(int64_t n, int64_t) { return 3 * n * n * sizeof(float); }

extern "C" void run(const real* a, real* result, int64_t n, int64_t power, void* workspace,
                    cudaStream_t stream) {
  if (power == 1) return launch_convert(a, result, n * n, stream);
  float* base = static_cast<float*>(workspace);
  launch_convert(a, base, n * n, stream);
  raise_by_squaring(base, power, result, base + n * n, n * n,
                    [&](const float* left, const float* right, auto* product) {
                      launch_naive_product(left, right, product, n, n, n, stream);
                    });
}
