#include <hone/for_each.h>

#include <cmath>

constexpr int kWidth = 128;

extern "C" void reference(const real* q, const real* k, const real* v, const bool* hidden,
                          real* out, int64_t batch, int64_t heads, int64_t length) {
  hone::for_each(batch * heads * length, [=] HONE_ANYWHERE(int64_t row) {
    const int64_t i = row % length;
    const bool* hides = hidden + (row / (heads * length) * length + i) * length;
    real query[kWidth];
    for (int d = 0; d < kWidth; ++d) query[d] = q[row * kWidth + d];
    real sums[kWidth] = {};
    real total = 0;
    for (int64_t j = 0; j <= i; ++j) {
      if (j < i && hides[j]) continue;
      const int64_t key = (row - i + j) * kWidth;
      real score = 0;
      for (int d = 0; d < kWidth; ++d) score += query[d] * k[key + d];
      const real weight = std::exp(score / std::sqrt(static_cast<real>(kWidth)));
      total += weight;
      for (int d = 0; d < kWidth; ++d) sums[d] += weight * v[key + d];
    }
    for (int d = 0; d < kWidth; ++d) out[row * kWidth + d] = sums[d] / total;
  });
}
