#include <hone/for_each.h>

extern "C" void reference(const int32_t* initial, const int32_t* delta, int32_t* y, int64_t n,
                          int32_t trips) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = initial[i] + trips * delta[i]; });
}
