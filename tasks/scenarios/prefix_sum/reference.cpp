#include <algorithm>

// Three levels of running sums keep the rounding in f32 near that of a one-pass parallel scan,
// which also hands a total from block to block.
extern "C" void reference(const real* x, real* y, int64_t n) {
  constexpr int64_t kGroup = 64;
  constexpr int64_t kBlock = 64 * kGroup;
  real before_block = 0;
  for (int64_t block = 0; block < n; block += kBlock) {
    real before_group = 0;
    for (int64_t group = block; group < std::min(n, block + kBlock); group += kGroup) {
      real sum = 0;
      for (int64_t i = group; i < std::min(n, group + kGroup); ++i) {
        sum += x[i];
        y[i] = before_block + (before_group + sum);
      }
      before_group += sum;
    }
    before_block += before_group;
  }
}
