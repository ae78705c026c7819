#pragma once

#include <map>

#include "judge/machine.h"
#include "util/progress.h"

namespace hone {

// What one case must take at least, by three limits. An estimate: it rejects nothing.
struct Floor {
  double launch_us = 0;
  double memory_us = 0;
  double compute_us = 0;  // 0 if the task counts no flops

  double us() const { return std::max({launch_us, memory_us, compute_us}); }
};

// What the device can do, measured with the judge's own timer when first needed, and then cached.
class Ceilings {
 public:
  enum class Cache { use, refresh };

  Ceilings(Machine& machine, Progress& progress, Cache cache = Cache::use);

  // Each is empty if its probe cannot run here.
  std::optional<double> smallest_kernel_us();
  std::optional<double> bytes_per_second();
  std::optional<double> flops_per_second(FlopsUnit unit);

  std::optional<Floor> floor_of(const Task& task, const Case& at, ElementType precision);
  // One for each precision and timed case, in the order of a verdict's measurements.
  std::vector<std::optional<Floor>> floors(const Task& task);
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
