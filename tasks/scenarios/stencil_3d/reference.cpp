#include <hone/for_each.h>

extern "C" void reference(const real* u, real* v, int64_t depth, int64_t height, int64_t width,
                          float rate) {
  const int64_t plane = height * width;
  hone::for_each(depth * plane, [=] HONE_ANYWHERE(int64_t at) {
    const int64_t x = at % width;
    const int64_t y = at / width % height;
    const int64_t z = at / plane;
    if (x == 0 || x == width - 1 || y == 0 || y == height - 1 || z == 0 || z == depth - 1) {
      v[at] = u[at];
      return;
    }
    const real around =
        u[at - 1] + u[at + 1] + u[at - width] + u[at + width] + u[at - plane] + u[at + plane];
    v[at] = u[at] + rate * (around - 6 * u[at]);
  });
}
