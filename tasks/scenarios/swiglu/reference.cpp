#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* gate, const real* value, real* y, int64_t n, float beta) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) {
    y[i] = gate[i] / (1 + std::exp(-beta * gate[i])) * value[i];
  });
}
