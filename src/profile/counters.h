#pragma once

// Nsight Compute's metrics under short names. counters.cpp alone knows ncu's own.

#include <map>
#include <string>
#include <vector>

#include "protocol/messages.h"

namespace hone {

// Of one launch. A counter that this card lacks is absent.
class Counters {
 public:
  bool empty() const { return values_.empty(); }
  bool has(const std::string& name) const { return values_.contains(name); }
  // 0 if it is absent.
  double operator[](const std::string& name) const { return has(name) ? values_.at(name) : 0; }
  void set(const std::string& name, double value) { values_[name] = value; }

  // The share of all waiting that warps spend for this reason, such as "barrier".
  double stall_share(const std::string& reason) const;
  // Empty without counters.
  std::string main_stall() const;

 private:
  std::map<std::string, double> values_;
};

struct ProfiledKernel {
  KernelRun run;
  Counters counters = {};  // of its longest launch
  double dram_bytes = 0;   // of all its launches
};

// For ncu's --metrics.
std::string metrics_to_collect();

// Reads what `ncu --csv --page raw --print-units base --print-kernel-base mangled` wrote, and joins
// the launches of each kernel. The error says why there are no counters, and the cure.
Result<std::vector<ProfiledKernel>> read_counters(std::string_view log);

}  // namespace hone
