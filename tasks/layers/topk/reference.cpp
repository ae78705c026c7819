#include <hone/for_each.h>

#include <cmath>

constexpr int kMostKept = 32;

extern "C" void reference(const real* x, real* largest, int64_t rows, int64_t cols, int64_t k) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t row) {
    real kept[kMostKept + 1];  // what falls off the end lands in kept[k]
    for (int i = 0; i < k; ++i) kept[i] = -INFINITY;
    for (int64_t col = 0; col < cols; ++col) {
      const real value = x[row * cols + col];
      int place = k;
      for (; place > 0 && kept[place - 1] < value; --place) kept[place] = kept[place - 1];
      kept[place] = value;
    }
    for (int i = 0; i < k; ++i) largest[row * k + i] = kept[i];
  });
}
