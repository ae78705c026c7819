#include "../../shared/pairwise_sum.h"

extern "C" void reference(const bool* condition, const real* x, real* sums, int64_t n) {
  sums[0] = parallel_sum(n, [=](int64_t i) { return condition[i] ? x[i] : 0; });
  sums[1] = parallel_sum(n, [=](int64_t i) { return condition[i] ? 0 : x[i]; });
}
