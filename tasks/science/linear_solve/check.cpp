#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

// |b - a x| / (|a| |x| + |b|) in the maximum norm: how much the system would have to change for x
// to solve it exactly. Elimination with partial pivoting keeps it near epsilon.
static double backward_error(const real* a, const real* b, const real* x, int64_t n) {
  double residual = 0;
  double norm_a = 0;
  double norm_b = 0;
  double norm_x = 0;
  for (int64_t r = 0; r < n; ++r) {
    double product = 0;
    double row_sum = 0;
    for (int64_t c = 0; c < n; ++c) {
      product += a[r * n + c] * x[c];
      row_sum += std::abs(a[r * n + c]);
    }
    residual = std::max(residual, std::abs(b[r] - product));
    norm_a = std::max(norm_a, row_sum);
    norm_b = std::max(norm_b, std::abs(b[r]));
    norm_x = std::max(norm_x, std::abs(x[r]));
  }
  return residual == 0 ? 0 : residual / (norm_a * norm_x + norm_b);
}

extern "C" const char* check(const real* a, const real* b, const real* x, int64_t systems,
                             int64_t n, const real* expected_x, double epsilon) {
  constexpr double kLimitInEpsilons = 16;
  std::vector<double> errors(systems);
#pragma omp parallel for
  for (int64_t s = 0; s < systems; ++s) {
    errors[s] = backward_error(a + s * n * n, b + s * n, x + s * n, n) / epsilon;
  }
  const int64_t worst = std::max_element(errors.begin(), errors.end()) - errors.begin();
  if (errors[worst] <= kLimitInEpsilons) return nullptr;
  static std::string complaint;
  complaint = "system " + std::to_string(worst) + " has a backward error of " +
              std::to_string(errors[worst]) + " epsilons, where 16 are allowed (its x[0] is " +
              std::to_string(x[worst * n]) + ", expected " + std::to_string(expected_x[worst * n]) +
              "); look at the pivoting";
  return complaint.c_str();
}
