#include <random>
#include <string_view>

// Zeros keep the sign of the value that they replace.
extern "C" void inputs(real* x, int64_t rows, int64_t cols, uint64_t seed, const char* kind) {
  const std::string_view name = kind;
  const int64_t n = rows * cols;
  std::mt19937_64 random(seed);
  if (name == "half_zero") {
    uint64_t bits = 0;
    for (int64_t i = 0; i < n; ++i) {
      if (i % 64 == 0) bits = random();
      x[i] *= static_cast<real>(bits >> i % 64 & 1);
    }
  } else if (name == "nearly_all_zero") {
    for (int64_t i = 0; i < n; ++i) x[i] *= random() % n < 2 ? 1 : 0;
  } else if (name == "runs") {
    // Their lengths go up to a limit from 1 to 2^15.
    for (int64_t i = 0; i < n;) {
      const real factor = random() % 2;
      const uint64_t limit = uint64_t{1} << random() % 16;
      for (uint64_t left = 1 + random() % limit; left > 0 && i < n; --left) x[i++] *= factor;
    }
  }
}
