#include <algorithm>
#include <cmath>
#include <string>

// A quotient within rounding of a tie may go either way. hone could find those itself, but only by
// running the reference many more times.
extern "C" const char* check(const real* x, const int8_t* q, const real* scale, int64_t n,
                             const int8_t* expected_q, const real* expected_scale, double epsilon) {
  static std::string complaint;
  const double slack = 4 * epsilon;
  if (!(std::abs(*scale - *expected_scale) <= slack * *expected_scale)) {
    return "scale[0] is not the largest magnitude divided by 127";
  }
  int64_t wrong = n;
#pragma omp parallel for reduction(min : wrong)
  for (int64_t i = 0; i < n; ++i) {
    if (q[i] == expected_q[i]) continue;
    const double quotient = x[i] / *expected_scale;
    if (!(std::abs(q[i] - quotient) <= 0.5 + slack * std::abs(quotient)))
      wrong = std::min(wrong, i);
  }
  if (wrong == n) return nullptr;
  complaint = "q[" + std::to_string(wrong) + "] is " + std::to_string(q[wrong]) + ", expected " +
              std::to_string(expected_q[wrong]);
  return complaint.c_str();
}
