#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* a, const real* b, real* dot, int64_t n) {
  *dot = parallel_sum(n, [=](int64_t i) { return a[i] * b[i]; });
}
