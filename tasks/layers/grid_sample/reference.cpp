#include <hone/for_each.h>

#include <cmath>

namespace {

HONE_ANYWHERE real to_pixel(real coordinate, int64_t size) {
  const real pixel = ((coordinate + 1) * size - 1) / 2;
  return std::fmin(std::fmax(pixel, real(0)), real(size - 1));
}

HONE_ANYWHERE real blend(real from, real to, real share) { return from + share * (to - from); }

}  // namespace

extern "C" void reference(const real* x, const real* grid, real* y, int64_t batch, int64_t channels,
                          int64_t height, int64_t width, int64_t out_height, int64_t out_width) {
  const int64_t points = out_height * out_width;
  hone::for_each(batch * channels * points, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t plane = i / points;
    const real* point = grid + 2 * (plane / channels * points + i % points);
    const real col = to_pixel(point[0], width);
    const real row = to_pixel(point[1], height);
    const auto left = static_cast<int64_t>(col);
    const auto top = static_cast<int64_t>(row);
    const int64_t right = left + 1 < width ? left + 1 : left;
    const real* upper = x + (plane * height + top) * width;
    const real* lower = top + 1 < height ? upper + width : upper;
    y[i] = blend(blend(upper[left], upper[right], col - left),
                 blend(lower[left], lower[right], col - left), row - top);
  });
}
