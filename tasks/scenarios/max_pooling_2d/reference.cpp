#include <hone/for_each.h>

#include <cmath>

extern "C" void reference(const real* input, real* output, int64_t batch, int64_t channels,
                          int64_t height, int64_t width, int64_t window, int64_t stride,
                          int64_t padding) {
  const int64_t out_height = (height + 2 * padding - window) / stride + 1;
  const int64_t out_width = (width + 2 * padding - window) / stride + 1;
  hone::for_each(batch * channels * out_height * out_width, [=] HONE_ANYWHERE(int64_t at) {
    const real* plane = input + at / (out_height * out_width) * height * width;
    const int64_t top = at / out_width % out_height * stride - padding;
    const int64_t left = at % out_width * stride - padding;
    real largest = -INFINITY;
    for (int64_t y = top; y < top + window; ++y) {
      for (int64_t x = left; x < left + window; ++x) {
        if (y < 0 || y >= height || x < 0 || x >= width) continue;
        largest = std::fmax(largest, plane[y * width + x]);
      }
    }
    output[at] = largest;
  });
}
