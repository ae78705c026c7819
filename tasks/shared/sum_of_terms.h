// For references. One running sum of thousands of like values drifts too far in f32.
#pragma once

#include <hone/for_each.h>

constexpr int64_t kTermsPerPart = 128;

// term(0) + ... + term(count - 1)
template <typename Term>
HONE_ANYWHERE real sum_of_terms(int64_t count, Term term) {
  real total = 0;
  for (int64_t first = 0; first < count; first += kTermsPerPart) {
    real part = 0;
    for (int64_t i = first; i < count && i < first + kTermsPerPart; ++i) part += term(i);
    total += part;
  }
  return total;
}
