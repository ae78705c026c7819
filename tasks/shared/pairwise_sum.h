// Long sums for references. A serial one would lose so much in f32 that the tolerance, which is
// calibrated on the reference, would let sloppy kernels pass.
#pragma once

#include <algorithm>
#include <vector>

// The sum of term(i) for i in [first, end), halved until at most kSerial terms are left.
template <int kSerial = 64, typename Term>
real pairwise_sum(int64_t first, int64_t end, const Term& term) {
  if (end - first > kSerial) {
    const int64_t middle = (first + end) / 2;
    return pairwise_sum<kSerial>(first, middle, term) + pairwise_sum<kSerial>(middle, end, term);
  }
  real sum = 0;
  for (int64_t i = first; i < end; ++i) sum += term(i);
  return sum;
}

// The same for i in [0, count), on every core.
template <typename Term>
real parallel_sum(int64_t count, const Term& term) {
  constexpr int64_t kPart = 1 << 16;
  const int64_t parts = (count + kPart - 1) / kPart;
  std::vector<real> sums(parts);
#pragma omp parallel for if (parts > 1)
  for (int64_t p = 0; p < parts; ++p) {
    sums[p] = pairwise_sum(p * kPart, std::min(count, (p + 1) * kPart), term);
  }
  return pairwise_sum<2>(0, parts, [&](int64_t p) { return sums[p]; });
}
