#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

namespace {

// The odd numbers below 2 n in random order. Adding 4 n to one turns its cosines' signs.
std::vector<int64_t> random_frequencies(int64_t n, std::mt19937_64& random) {
  std::vector<int64_t> frequencies(n);
  std::iota(frequencies.begin(), frequencies.end(), 0);
  std::shuffle(frequencies.begin(), frequencies.end(), random);
  for (int64_t& frequency : frequencies) frequency = 2 * frequency + 1 + random() % 2 * 4 * n;
  return frequencies;
}

}  // namespace

// The orthogonal matrix of the fourth cosine transform, with its rows and columns shuffled and some
// negated, plus a little of the normal values that a comes filled with.
extern "C" void inputs(real* a, int64_t n, int64_t /*power*/, uint64_t seed, const char* /*kind*/) {
  std::mt19937_64 random(seed);
  const std::vector<int64_t> rows = random_frequencies(n, random);
  const std::vector<int64_t> columns = random_frequencies(n, random);
  std::vector<real> waves(8 * n);
  for (int64_t i = 0; i < 8 * n; ++i) {
    waves[i] = std::numbers::sqrt2 * std::cos(std::numbers::pi * i / (4 * n));
  }
  const real scale = 1 / std::sqrt(n);
#pragma omp parallel for
  for (int64_t row = 0; row < n; ++row) {
    for (int64_t column = 0; column < n; ++column) {
      real& value = a[row * n + column];
      const real noise = 0.05 * std::clamp<real>(value, -2, 2);
      value = scale * (waves[rows[row] * columns[column] % (8 * n)] + noise);
    }
  }
}
