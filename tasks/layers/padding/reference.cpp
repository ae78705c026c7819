#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t batch, int64_t channels, int64_t height,
                          int64_t width, int64_t top, int64_t bottom, int64_t left, int64_t right) {
  const int64_t out_height = top + height + bottom;
  const int64_t out_width = left + width + right;
  hone::for_each(batch * channels * out_height * out_width, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t plane = i / out_width / out_height;
    const int64_t row = i / out_width % out_height - top;
    const int64_t col = i % out_width - left;
    const bool inside = row >= 0 && row < height && col >= 0 && col < width;
    y[i] = inside ? x[(plane * height + row) * width + col] : real(0);
  });
}
