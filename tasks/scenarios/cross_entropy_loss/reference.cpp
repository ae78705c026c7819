#include <algorithm>
#include <cmath>

#include "../../shared/pairwise_sum.h"

extern "C" void reference(const real* predicted, const real* target, real* loss, int64_t n) {
  *loss = -parallel_sum(
      n, [=](int64_t i) { return target[i] * std::log(std::max<real>(predicted[i], 1e-8)); });
}
