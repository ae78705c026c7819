#include "../../shared/reference_product.h"

extern "C" void reference(const real* a, const real* b, real* c, int64_t n) {
  reference_product(a, b, c, n, n, n);
}
