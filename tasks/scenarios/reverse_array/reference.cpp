#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = x[n - 1 - i]; });
}
