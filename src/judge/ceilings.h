#pragma once

#include <map>

#include "judge/machine.h"
#include "util/progress.h"

namespace hone {

// What the device can do, measured with the judge's own timer when first needed, and then cached.
class Ceilings {
 public:
  enum class Cache { use, refresh };

  Ceilings(Machine& machine, Progress& progress, Cache cache = Cache::use);

  // Each is empty if its probe cannot run here.
  std::optional<double> smallest_kernel_us();
  std::optional<double> bytes_per_second();
  std::optional<double> flops_per_second(FlopsUnit unit);

  // The largest of the smallest kernel, the traffic and the arithmetic. An estimate: it rejects
  // nothing. One for each precision and timed case, in the order of a verdict's measurements.
  std::vector<std::optional<double>> floors_us(const Task& task);

 private:
  struct Probe;
  std::optional<double> time_us(const Probe& probe);
  std::optional<double> measure(const Probe& probe);

  Machine& machine_;
  Progress& progress_;
  fs::path folder_;
  Cache cache_;
  std::map<std::string, std::optional<double>> known_;
};

}  // namespace hone
