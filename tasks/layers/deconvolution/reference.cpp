#include <hone/for_each.h>

extern "C" void reference(const real* input, const real* filter, real* output, int64_t batch,
                          int64_t in_channels, int64_t height, int64_t width, int64_t out_channels,
                          int64_t filter_height, int64_t filter_width) {
  const int64_t out_height = height + filter_height - 1;
  const int64_t out_width = width + filter_width - 1;
  hone::for_each(batch * out_channels * out_height * out_width, [=] HONE_ANYWHERE(int64_t at) {
    const int64_t x = at % out_width;
    const int64_t y = at / out_width % out_height;
    const int64_t o = at / (out_width * out_height) % out_channels;
    const int64_t b = at / (out_width * out_height * out_channels);
    real sum = 0;
    for (int64_t c = 0; c < in_channels; ++c) {
      const real* plane = input + (b * in_channels + c) * height * width;
      const real* weights = filter + (o * in_channels + c) * filter_height * filter_width;
      for (int64_t i = 0; i < filter_height; ++i) {
        for (int64_t j = 0; j < filter_width; ++j) {
          if (y < i || y - i >= height || x < j || x - j >= width) continue;
          sum += plane[(y - i) * width + x - j] * weights[i * filter_width + j];
        }
      }
    }
    output[at] = sum;
  });
}
