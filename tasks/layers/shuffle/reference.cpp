#include <hone/for_each.h>

extern "C" void reference(const real* x, real* y, int64_t batch, int64_t channels, int64_t height,
                          int64_t width) {
  const int64_t pixels = height * width;
  hone::for_each(batch * pixels * channels, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t image = i / channels / pixels;
    const int64_t pixel = i / channels % pixels;
    y[i] = x[(image * channels + i % channels) * pixels + pixel];
  });
}
