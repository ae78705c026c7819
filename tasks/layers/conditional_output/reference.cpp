#include <hone/for_each.h>

extern "C" void reference(const bool* condition, const real* if_true, const real* if_false, real* y,
                          int64_t n) {
  hone::for_each(n,
                 [=] HONE_ANYWHERE(int64_t i) { y[i] = condition[i] ? if_true[i] : if_false[i]; });
}
