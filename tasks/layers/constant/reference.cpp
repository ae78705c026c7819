#include <hone/for_each.h>

extern "C" void reference(real* y, int64_t n, real value) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = value; });
}
