#include <algorithm>

extern "C" void reference(const uint32_t* keys, uint32_t* sorted, int64_t n) {
  std::copy(keys, keys + n, sorted);
  std::sort(sorted, sorted + n);
}
