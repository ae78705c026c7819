#include <hone/for_each.h>

extern "C" void reference(int32_t* counts, int64_t n, int32_t trips) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    int32_t count = 0;
    while (count < trips) ++count;
    counts[i] = count;
  });
}
