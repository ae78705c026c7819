#include <hone/for_each.h>

extern "C" void reference(const int32_t* condition, const real* x, const real* y, real* out,
                          int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { out[i] = condition[i] != 0 ? x[i] : y[i]; });
}
