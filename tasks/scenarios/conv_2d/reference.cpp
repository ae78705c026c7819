#include <hone/for_each.h>

extern "C" void reference(const real* input, const real* filter, real* output, int64_t height,
                          int64_t width, int64_t filter_height, int64_t filter_width) {
  const int64_t out_width = width - filter_width + 1;
  hone::for_each((height - filter_height + 1) * out_width, [=] HONE_ANYWHERE(int64_t at) {
    const real* window = input + at / out_width * width + at % out_width;
    real sum = 0;
    for (int64_t i = 0; i < filter_height; ++i) {
      for (int64_t j = 0; j < filter_width; ++j)
        sum += window[i * width + j] * filter[i * filter_width + j];
    }
    output[at] = sum;
  });
}
