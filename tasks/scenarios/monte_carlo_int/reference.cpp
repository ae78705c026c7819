#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* y, real* integral, float a, float b, int64_t n) {
  const real mean = parallel_sum(n, [=](int64_t i) { return y[i]; }) / static_cast<real>(n);
  *integral = (real{b} - real{a}) * mean;
}
