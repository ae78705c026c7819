#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* a, const float* a_lse, const real* b, const float* b_lse,
                          real* y, float* lse, int64_t tokens, int64_t heads, int64_t width) {
  hone::for_each(tokens * heads * width, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t row = i / width;
    const real larger = std::fmax(a_lse[row], b_lse[row]);
    const real a_weight = std::exp(a_lse[row] - larger);
    const real b_weight = std::exp(b_lse[row] - larger);
    y[i] = (a_weight * a[i] + b_weight * b[i]) / (a_weight + b_weight);
    if (i % width == 0) lse[row] = larger + std::log(a_weight + b_weight);
  });
}
