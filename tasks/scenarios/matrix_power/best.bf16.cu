// Model-written. Repeated squaring by wgmma, with the intermediate powers in f16. For an even
// power, the first squaring is also the conversion.
#include "../../shared/half_product.cuh"
#include "convert.cuh"
#include "squaring.h"

extern "C" size_t workspace_bytes(int64_t n, int64_t) { return 3 * n * n * sizeof(__half); }

extern "C" void run(const real* a, real* result, int64_t n, int64_t power, void* workspace,
                    cudaStream_t stream) {
  if (power == 1) return launch_convert(a, result, n * n, stream);
  const auto multiply = [&](const auto* left, const auto* right, auto* product) {
    launch_half_product(left, right, product, n, n, n, stream);
  };
  __half* base = static_cast<__half*>(workspace);
  if (power % 2 == 0 && power > 2) {
    multiply(a, a, base);
    power /= 2;
  } else {
    launch_convert(a, base, n * n, stream);
  }
  raise_by_squaring(base, power, result, base + n * n, n * n, multiply);
}
