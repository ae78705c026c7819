// Splits each factor into two TF32 numbers, and adds the three products that matter.
#include "../matmul.h"
#include "../tf32.h"

static float split_product(float x, float y) {
  const float x_high = to_tf32(x);
  const float y_high = to_tf32(y);
  return to_tf32(x - x_high) * y_high + x_high * to_tf32(y - y_high) + x_high * y_high;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  matmul_with(a, b, c, m, n, k, [](real x, real y) { return split_product(x, y); });
}
