// Model-written. Repeated squaring on the tensor cores, which multiply each value as two parts.
#include "../../shared/f32_product.cuh"
#include "convert.cuh"
#include "squaring.h"

// The tensor cores round towards zero, and a power multiplies that bias. Below this size it would
// stand out from the roundings of an f32 sum.
constexpr int kSmallestTensorSize = 256;

static int64_t padded_elements(int64_t n) { return (n * n + 63) / 64 * 64; }

extern "C" size_t workspace_bytes(int64_t n, int64_t) {
  return 2 * padded_elements(n) * sizeof(real) + f32_product_bytes(n, n, n);
}

extern "C" void run(const real* a, real* result, int64_t n, int64_t power, void* workspace,
                    cudaStream_t stream) {
  if (power == 1) return launch_convert(a, result, n * n, stream);
  real* spare = static_cast<real*>(workspace);
  const int size = n;
  const auto multiply = [&](const real* left, const real* right, real* product) {
    if (size < kSmallestTensorSize)
      return launch_fma_product({left, right, product, size, size, size}, stream);
    launch_f32_product(left, right, product, size, size, size, spare + 2 * padded_elements(n),
                       stream);
  };
  raise_by_squaring(a, power, result, spare, padded_elements(n), multiply);
}
