// For references: the softmax of `count` values.
#pragma once

#include <cmath>

#include "sum_of_terms.h"

HONE_ANYWHERE inline void softmax(const real* x, real* y, int64_t count) {
  real largest = -INFINITY;
  for (int64_t i = 0; i < count; ++i) largest = std::fmax(largest, x[i]);
  for (int64_t i = 0; i < count; ++i) y[i] = std::exp(x[i] - largest);
  const real total = sum_of_terms(count, [=](int64_t i) { return y[i]; });
  for (int64_t i = 0; i < count; ++i) y[i] /= total;
}
