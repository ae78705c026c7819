#include <hone/for_each.h>

extern "C" void reference(const real* input, const real* filter, real* output, int64_t n,
                          int64_t taps) {
  hone::for_each(n - taps + 1, [=] HONE_ANYWHERE(int64_t x) {
    real sum = 0;
    for (int64_t j = 0; j < taps; ++j) sum += input[x + j] * filter[j];
    output[x] = sum;
  });
}
