#include <hone/for_each.h>

extern "C" void reference(const real* left, const real* right, real* out, int64_t a_size,
                          int64_t b_size, int64_t c_size, int64_t x_size, int64_t y_size) {
  hone::for_each(a_size * b_size * c_size, [=] HONE_ANYWHERE(int64_t index) {
    const int64_t a = index / (b_size * c_size);
    const int64_t b = index / c_size % b_size;
    const int64_t c = index % c_size;
    real sum = 0;
    for (int64_t x = 0; x < x_size; ++x) {
      for (int64_t y = 0; y < y_size; ++y) {
        sum += left[((a * x_size + x) * b_size + b) * y_size + y] *
               right[(x * c_size + c) * y_size + y];
      }
    }
    out[index] = sum;
  });
}
