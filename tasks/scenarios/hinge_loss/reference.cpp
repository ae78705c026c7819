#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* predictions, const int32_t* targets, real* losses,
                          int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    const real sign = targets[i] == 1 ? 1 : -1;
    losses[i] = std::fmax(real(0), 1 - sign * predictions[i]);
  });
}
