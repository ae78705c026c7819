#include <hone/for_each.h>

extern "C" void reference(const int8_t* x, real* y, int64_t n, int32_t zero_point, real scale) {
  hone::for_each(
      n, [=] HONE_ANYWHERE(int64_t i) { y[i] = static_cast<real>(x[i] - zero_point) * scale; });
}
