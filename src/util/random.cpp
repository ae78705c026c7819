#include "util/random.h"

#include <array>
#include <random>

namespace hone {
namespace {

// Marsaglia and Tsang's cover of the bell by layers of equal area. The lowest includes the tail.
struct Ziggurat {
  static constexpr size_t kLayers = 256;
  static constexpr double kTailStart = 3.6541528853610088;
  static constexpr double kLayerArea = 0.00492867323399;

  static double bell(double x) { return std::exp(-x * x / 2); }

  Ziggurat() : widths{kLayerArea / bell(kTailStart), kTailStart} {
    for (size_t i = 2; i < kLayers; ++i)
      widths[i] = std::sqrt(-2 * std::log(kLayerArea / widths[i - 1] + bell(widths[i - 1])));
  }

  std::array<double, kLayers + 1> widths;  // from the lowest layer up to the peak
};

double beyond(double start, Random& random) {
  while (true) {
    const double excess = -std::log(1 - random.uniform()) / start;
    if (-2 * std::log(1 - random.uniform()) > excess * excess) return start + excess;
  }
}

}  // namespace

// A large exam draws billions, and nearly all of these need no logarithm.
double Random::normal() {
  static const Ziggurat ziggurat;
  while (true) {
    const uint64_t bits = next();
    const size_t layer = bits % Ziggurat::kLayers;
    const double own = ziggurat.widths[layer];
    const double above = ziggurat.widths[layer + 1];
    const double x = static_cast<double>(static_cast<int64_t>(bits) >> 11) * 0x1p-52 * own;
    if (std::abs(x) < above) return x;
    if (layer == 0) return std::copysign(beyond(above, *this), x);
    if (std::lerp(Ziggurat::bell(own), Ziggurat::bell(above), uniform()) < Ziggurat::bell(x))
      return x;
  }
}

uint64_t fresh_seed() {
  std::random_device entropy;
  return (uint64_t{entropy()} << 32 | entropy()) >> 11;
}

}  // namespace hone
