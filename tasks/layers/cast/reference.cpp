#include <hone/for_each.h>

extern "C" void reference(const real* x, int32_t* y, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = static_cast<int32_t>(x[i]); });
}
