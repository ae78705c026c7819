#include <hone/for_each.h>

// One running sum of thousands of like values drifts too far in f32, so it is kept in two parts.
constexpr int64_t kRecentColumns = 128;

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t r) {
    real earlier = 0;
    real recent = 0;
    for (int64_t c = 0; c < cols; ++c) {
      if (c % kRecentColumns == 0) {
        earlier += recent;
        recent = 0;
      }
      recent += x[r * cols + c];
      y[r * cols + c] = earlier + recent;
    }
  });
}
