#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t n, float slope) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = x[i] > 0 ? x[i] : slope * x[i]; });
}
