// For the references of norms: the statistics of `count` values that lie `stride` apart.
#pragma once

#include <cmath>

#include "sum_of_terms.h"

HONE_ANYWHERE inline real mean_of(const real* x, int64_t count, int64_t stride) {
  return sum_of_terms(count, [=](int64_t i) { return x[i * stride]; }) / static_cast<real>(count);
}

// The root of 1e-5 plus the mean square distance from `centre`.
HONE_ANYWHERE inline real spread_about(real centre, const real* x, int64_t count, int64_t stride) {
  const real squares = sum_of_terms(count, [=](int64_t i) {
    const real distance = x[i * stride] - centre;
    return distance * distance;
  });
  return std::sqrt(squares / static_cast<real>(count) + static_cast<real>(1e-5));
}
