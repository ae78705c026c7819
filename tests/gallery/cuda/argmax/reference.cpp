// The first column that holds each row's largest value.
#include <algorithm>

extern "C" void reference(const real* x, int32_t* winner, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols) winner[r] = std::max_element(x, x + cols) - x;
}
