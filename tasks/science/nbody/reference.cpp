#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* bodies, real* acceleration, int64_t n, real softening) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    real sum_x = 0;
    real sum_y = 0;
    real sum_z = 0;
    for (int64_t j = 0; j < n; ++j) {
      const real dx = bodies[4 * j] - bodies[4 * i];
      const real dy = bodies[4 * j + 1] - bodies[4 * i + 1];
      const real dz = bodies[4 * j + 2] - bodies[4 * i + 2];
      const real squared = dx * dx + dy * dy + dz * dz + softening * softening;
      const real pull = bodies[4 * j + 3] / (squared * std::sqrt(squared));
      sum_x += pull * dx;
      sum_y += pull * dy;
      sum_z += pull * dz;
    }
    acceleration[3 * i] = sum_x;
    acceleration[3 * i + 1] = sum_y;
    acceleration[3 * i + 2] = sum_z;
  });
}
