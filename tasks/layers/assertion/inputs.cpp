#include <algorithm>
#include <random>
#include <string_view>

// Random booleans nearly always hold a false one, wherever a kernel looks.
extern "C" void inputs(bool* conditions, int64_t n, uint64_t seed, const char* kind) {
  const std::string_view name = kind;
  if (name == "uniform") return;
  std::fill_n(conditions, n, true);
  std::mt19937_64 random(seed);
  if (name == "first_false") conditions[0] = false;
  if (name == "last_false") conditions[n - 1] = false;
  if (name == "at_most_one_false" && random() % 4 != 0) conditions[random() % n] = false;
}
