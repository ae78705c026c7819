#include <hone/for_each.h>

extern "C" void reference(const real* x, const int32_t* index, const real* updates, real* y,
                          int64_t batch, int64_t channels, int64_t height, int64_t width,
                          int64_t picks) {
  const int64_t planes = batch * channels;
  hone::for_each(planes * height * width, [=] HONE_ANYWHERE(int64_t i) { y[i] = x[i]; });
  hone::for_each(planes * picks * width, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t plane = i / width / picks;
    y[(plane * height + index[i]) * width + i % width] = updates[i];
  });
}
