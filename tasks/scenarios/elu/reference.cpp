#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t n, float alpha) {
  hone::for_each(
      n, [=] HONE_ANYWHERE(int64_t i) { y[i] = x[i] > 0 ? x[i] : alpha * std::expm1(x[i]); });
}
