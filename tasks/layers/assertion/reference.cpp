#include <hone/for_each.h>

extern "C" void reference(const bool* conditions, int32_t* failed, int64_t n) {
  hone::for_each(1, [=] HONE_ANYWHERE(int64_t) { *failed = 0; });
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    if (!conditions[i]) *failed = 1;
  });
}
