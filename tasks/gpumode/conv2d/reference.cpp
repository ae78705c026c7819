#include <hone/for_each.h>

extern "C" void reference(const real* input, const real* filter, real* output, int64_t size,
                          int64_t taps, int64_t channels, int64_t batch) {
  const int64_t side = size - taps + 1;
  hone::for_each(batch * channels * side * side, [=] HONE_ANYWHERE(int64_t at) {
    const int64_t plane = at / (side * side);
    const real* window =
        input + (plane / channels * channels * size + at / side % side) * size + at % side;
    const real* weights = filter + plane % channels * channels * taps * taps;
    real sum = 0;
    for (int64_t c = 0; c < channels; ++c) {
      for (int64_t i = 0; i < taps; ++i) {
        for (int64_t j = 0; j < taps; ++j)
          sum += window[(c * size + i) * size + j] * weights[(c * taps + i) * taps + j];
      }
    }
    output[at] = sum;
  });
}
