#include "judge/verdict.h"

#include "judge/statistics.h"

namespace hone {

double Verdict::score_us() const {
  std::vector<double> times;
  times.reserve(measurements.size());
  for (const Measurement& measurement : measurements) times.push_back(measurement.us);
  return geometric_mean(times);
}

}  // namespace hone
