#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

extern "C" void inputs(int32_t* keys, int64_t n, int64_t bins, uint64_t seed, const char* kind) {
  if (std::string_view(kind) != "zipf") return;
  std::mt19937_64 random(seed);
  std::vector<int32_t> by_rank(bins);
  std::iota(by_rank.begin(), by_rank.end(), 0);
  std::shuffle(by_rank.begin(), by_rank.end(), random);
  // A rank whose logarithm is uniform has a density of 1 / rank.
  std::uniform_real_distribution<double> logarithm(0, std::log(static_cast<double>(bins) + 1));
  for (int64_t i = 0; i < n; ++i) {
    keys[i] = by_rank[std::min(static_cast<int64_t>(std::exp(logarithm(random))), bins) - 1];
  }
}
