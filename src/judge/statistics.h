#pragma once

#include <vector>

namespace hone {

double median(std::vector<double> values);
double geometric_mean(const std::vector<double>& values);

// Fixed beforehand: stopping once a result looks good is how noise becomes a claim.
constexpr int kConfirmationBlocks = 8;

struct Confirmation {
  double speedup = 0;
  double low = 0;  // the 95% interval of the speedup
  double high = 0;
  // The gain, as a fraction, that noise alone could show for the start paired with itself.
  double start_spread = 0;

  bool faster() const;
  bool rules_out_a_gain() const;
};

// One time of each kernel for each of the kConfirmationBlocks blocks.
Confirmation compare_paired(const std::vector<double>& start_us,
                            const std::vector<double>& kernel_us);

}  // namespace hone
