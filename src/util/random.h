#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace hone {

// SplitMix64. The distributions of <random> differ between standard libraries, and a run's seed
// must give the same cases on the machine it is moved to.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  uint64_t below(uint64_t count) { return next() % count; }

  // Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    const uint64_t count = static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1;
    return static_cast<int64_t>(static_cast<uint64_t>(low) + (count == 0 ? next() : below(count)));
  }

  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  double normal();

  template <typename T>
  const T& pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  // An index, with a chance in proportion to its weight; 0 if all are 0.
  size_t by_weight(const std::vector<double>& weights) {
    double left = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
    size_t drawn = 0;
    for (size_t i = 0; i < weights.size() && left >= 0; ++i) {
      if (weights[i] > 0) drawn = i;
      left -= weights[i];
    }
    return drawn;
  }

  template <typename T>
  void shuffle(std::vector<T>& values) {
    for (size_t i = values.size(); i > 1; --i) std::swap(values[i - 1], values[below(i)]);
  }

 private:
  uint64_t state_;
};

// The seed of an independent stream.
inline uint64_t derive_seed(uint64_t seed, uint64_t stream) {
  return Random(Random(seed).next() ^ stream).next();
}

// From the system's entropy, and small enough to survive any JSON reader.
uint64_t fresh_seed();

}  // namespace hone
