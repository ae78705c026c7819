#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* y, real* integral, float a, float b, int64_t panels) {
  const real sum =
      parallel_sum(panels, [=](int64_t p) { return y[2 * p] + 4 * y[2 * p + 1] + y[2 * p + 2]; });
  const real step = (real{b} - real{a}) / static_cast<real>(2 * panels);
  *integral = step / 3 * sum;
}
