#include <hone/for_each.h>

extern "C" void reference(const real* u, real* v, int64_t height, int64_t width, float rate) {
  hone::for_each(height * width, [=] HONE_ANYWHERE(int64_t at) {
    const int64_t x = at % width;
    const int64_t y = at / width;
    if (x == 0 || x == width - 1 || y == 0 || y == height - 1) {
      v[at] = u[at];
      return;
    }
    const real around = u[at - 1] + u[at + 1] + u[at - width] + u[at + width];
    v[at] = u[at] + rate * (around - 4 * u[at]);
  });
}
