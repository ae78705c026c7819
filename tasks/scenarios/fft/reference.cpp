#include <hone/for_each.h>

#include <cmath>
#include <numbers>

// Radix 2: the values are put in bit-reversed order, then transforms are joined in pairs, in place.
extern "C" void reference(const real* x, real* y, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    int64_t reversed = 0;
    for (int64_t bit = 1; bit < n; bit *= 2) reversed = 2 * reversed + ((i & bit) != 0);
    y[2 * i] = x[2 * reversed];
    y[2 * i + 1] = x[2 * reversed + 1];
  });
  for (int64_t half = 1; half < n; half *= 2) {
    hone::for_each(n / 2, [=] HONE_ANYWHERE(int64_t i) {
      const int64_t k = i % half;
      // The roots of unity are constants, so they are rounded only once.
      const double angle = -std::numbers::pi * k / half;
      const real cosine = std::cos(angle);
      const real sine = std::sin(angle);
      real* even = y + 2 * (2 * i - k);
      real* odd = even + 2 * half;
      const real turned[2] = {cosine * odd[0] - sine * odd[1], cosine * odd[1] + sine * odd[0]};
      for (int part = 0; part < 2; ++part) {
        odd[part] = even[part] - turned[part];
        even[part] += turned[part];
      }
    });
  }
}
