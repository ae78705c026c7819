#include <hone/for_each.h>

extern "C" void reference(const real* a, const real* b, real* c, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { c[i] = a[i] + b[i]; });
}
