#include "../../shared/reference_product.h"

extern "C" void reference(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  reference_product(a, b, c, m, n, k);
}
