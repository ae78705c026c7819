#include "judge/statistics.h"

#include "support/support.h"

namespace hone::test {
namespace {

// In how many of 1000 simulated confirmations a kernel is called faster.
int claims(double true_speedup, double noise) {
  Random random(1);
  int count = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<double> start;
    std::vector<double> kernel;
    for (int block = 0; block < kConfirmationBlocks; ++block) {
      start.push_back(100 * std::exp(noise * random.normal()));
      kernel.push_back(100 / true_speedup * std::exp(noise * random.normal()));
    }
    count += compare_paired(start, kernel).faster() ? 1 : 0;
  }
  return count;
}

TEST(Confirmation, NoiseAloneIsHardlyEverFaster) {
  EXPECT_EQ(claims(1, 0.01), 0);
  EXPECT_LE(claims(1, 0.2), 5);
}

TEST(Confirmation, NeedsMoreThanTwoPerCent) {
  EXPECT_EQ(claims(1.015, 0.001), 0);
  EXPECT_GE(claims(1.05, 0.01), 990);
}

TEST(Statistics, MedianAndGeometricMean) {
  EXPECT_EQ(median({9, 1, 2}), 2);
  EXPECT_EQ(median({4, 1, 2, 9}), 3);
  EXPECT_DOUBLE_EQ(geometric_mean({2, 8}), 4);
}

}  // namespace
}  // namespace hone::test
