#include <hone/for_each.h>

extern "C" void reference(const int32_t* index, const real* values, real* y, int64_t rows,
                          int64_t depth) {
  hone::for_each(rows * depth, [=] HONE_ANYWHERE(int64_t i) {
    y[i] = index[i / depth] == i % depth ? values[1] : values[0];
  });
}
