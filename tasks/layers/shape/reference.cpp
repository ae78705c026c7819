#include <hone/for_each.h>

extern "C" void reference(int64_t* dims, int64_t rank, int64_t d0, int64_t d1, int64_t d2,
                          int64_t d3, int64_t d4, int64_t d5) {
  hone::for_each(rank, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t extents[] = {d0, d1, d2, d3, d4, d5};
    dims[i] = extents[i];
  });
}
