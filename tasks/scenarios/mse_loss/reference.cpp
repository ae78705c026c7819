#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* predicted, const real* target, real* loss, int64_t n) {
  const real sum = parallel_sum(n, [=](int64_t i) {
    const real error = predicted[i] - target[i];
    return error * error;
  });
  *loss = sum / static_cast<real>(n);
}
