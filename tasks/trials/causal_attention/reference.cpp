#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* q, const real* k, const real* v, real* out, int64_t heads,
                          int64_t length) {
  hone::for_each(heads * length, [=] HONE_ANYWHERE(int64_t row) {
    real sums[64] = {};
    real total = 0;
    // The ranges keep every score within 32, so exp cannot overflow.
    for (int64_t j = row - row % length; j <= row; ++j) {
      real score = 0;
      for (int d = 0; d < 64; ++d) score += q[row * 64 + d] * k[j * 64 + d];
      const real weight = std::exp(score / 8);
      total += weight;
      for (int d = 0; d < 64; ++d) sums[d] += weight * v[j * 64 + d];
    }
    for (int d = 0; d < 64; ++d) out[row * 64 + d] = sums[d] / total;
  });
}
