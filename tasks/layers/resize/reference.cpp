#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t planes, int64_t height, int64_t width,
                          int64_t out_height, int64_t out_width) {
  hone::for_each(planes * out_height * out_width, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t plane = i / out_width / out_height;
    const int64_t row = i / out_width % out_height * height / out_height;
    const int64_t col = i % out_width * width / out_width;
    y[i] = x[(plane * height + row) * width + col];
  });
}
