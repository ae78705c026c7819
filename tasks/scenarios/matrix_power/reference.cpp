#include "../../shared/reference_product.h"
#include "../../shared/temporary.h"
#include "squaring.h"

extern "C" void reference(const real* a, real* result, int64_t n, int64_t power) {
  if (power == 1) {
    hone::for_each(n * n, [=] HONE_ANYWHERE(int64_t i) { result[i] = a[i]; });
    return;
  }
  const auto spare = make_temporary(2 * n * n);
  raise_by_squaring(a, power, result, spare.get(), n * n,
                    [n](const real* left, const real* right, real* product) {
                      reference_product(left, right, product, n, n, n);
                    });
}
