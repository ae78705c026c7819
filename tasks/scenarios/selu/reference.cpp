#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* x, real* y, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    constexpr real kLambda = 1.0507009873554805;
    constexpr real kAlpha = 1.6732632423543772;
    y[i] = kLambda * (x[i] > 0 ? x[i] : kAlpha * std::expm1(x[i]));
  });
}
